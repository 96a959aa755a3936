//! What a ratio of two builds' costs means.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Faster,
    Same,
    Slower,
    Inconclusive,
}

impl Verdict {
    /// The verdict on a ratio of new to old that lies in the interval, where a change within `margin` is none.
    pub fn of([low, high]: [f64; 2], margin: f64) -> Self {
        match (1.0 - margin, 1.0 + margin) {
            (_, most) if low > most => Self::Slower,
            (least, _) if high < least => Self::Faster,
            (least, most) if least <= low && high <= most => Self::Same,
            _ => Self::Inconclusive,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Faster => "faster",
            Self::Same => "same",
            Self::Slower => "slower",
            Self::Inconclusive => "inconclusive",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{self, *};

    #[test]
    fn only_a_whole_interval_decides() {
        let intervals = [[1.031, 1.2], [1.029, 1.2], [0.98, 1.02], [0.9, 1.0], [0.9, 0.969], [f64::NAN; 2]];
        let verdicts = [Slower, Inconclusive, Same, Inconclusive, Faster, Inconclusive];
        assert_eq!(intervals.map(|interval| Verdict::of(interval, 0.03)), verdicts);
    }
}
