//! A row's law as straight pieces, which is how solvers take it.

use super::Row;
use crate::tape::{Kept, Tape};

/// Shrinks a bound, while its force drives the motion, in a line through zero at a top speed, as a motor's back-EMF
/// does. Both fields are γ × a speed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fade {
    /// At the point of linearisation.
    pub coasting: f64,
    pub top: f64,
}

/// The straight pieces of a row's law.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Piece {
    #[default]
    Free,
    Lower,
    Upper,
    FadingLower,
    FadingUpper,
    Idle,
}

kept!(Fade: coasting, top);

impl Kept for Piece {
    fn keep(&mut self, tape: &mut Tape) {
        tape.variant(self, &[Self::Free, Self::Lower, Self::Upper, Self::FadingLower, Self::FadingUpper, Self::Idle]);
    }
}

/// One piece, carried on past its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Line {
    Fixed(f64),
    Spring { error: f64, compliance: f64 },
}

impl Line {
    /// The force, if the travel is `travel` + `mobility` × that force.
    pub fn force(self, travel: f64, mobility: f64) -> f64 {
        match self {
            Self::Fixed(force) => force,
            Self::Spring { error, compliance } => -(error + travel) / (compliance + mobility),
        }
    }

    /// The travel at which this gives the same force as another line. Not finite if there is none.
    fn meets(self, other: Self) -> f64 {
        match (self, other) {
            (Self::Fixed(_), Self::Fixed(_)) => f64::INFINITY,
            (Self::Spring { error, compliance }, Self::Fixed(force))
            | (Self::Fixed(force), Self::Spring { error, compliance }) => -error - force * compliance,
            (Self::Spring { error: e1, compliance: c1 }, Self::Spring { error: e2, compliance: c2 }) => {
                (e2 * c1 - e1 * c2) / (c2 - c1)
            }
        }
    }
}

impl Row {
    #[inline(always)]
    pub fn line(&self, piece: Piece) -> Line {
        let fading = |sign: f64, bound: f64| {
            let Fade { coasting, top } = self.fade.expect("only a row with a fade has fading pieces");
            Line::Spring { error: coasting - sign * top, compliance: top / bound.abs() }
        };
        match piece {
            Piece::Free => Line::Spring { error: self.error, compliance: self.compliance },
            Piece::Lower => Line::Fixed(self.bounds[0]),
            Piece::Upper => Line::Fixed(self.bounds[1]),
            Piece::FadingLower => fading(-1.0, self.bounds[0]),
            Piece::FadingUpper => fading(1.0, self.bounds[1]),
            Piece::Idle => Line::Fixed(0.0),
        }
    }

    /// Solves the row alone, if its travel is `travel` + `mobility` × its force. As no piece rises, clamping the
    /// solutions of the pieces gives the solution of the clamped law.
    #[inline]
    pub fn respond(&self, travel: f64, mobility: f64) -> (f64, Piece) {
        let on = |piece: Piece| (self.line(piece).force(travel, mobility), piece);
        let clamp = |value: (f64, Piece), low: (f64, Piece), high: (f64, Piece)| {
            if value.0 < low.0 {
                low
            } else if value.0 > high.0 {
                high
            } else {
                value
            }
        };
        let (mut low, mut high) = (on(Piece::Lower), on(Piece::Upper));
        if self.fade.is_some() {
            (low, high) = (clamp(on(Piece::FadingLower), low, high), clamp(on(Piece::FadingUpper), low, high));
        }
        clamp(on(Piece::Free), low, high)
    }

    /// How far its solved force is from the one that it would come to if nothing else moved, as a travel.
    pub fn distance_from_law(&self, mobility: f64) -> f64 {
        let force = self.respond(self.travel - mobility * self.force, mobility).0;
        (force - self.force).abs() * (mobility + self.compliance)
    }

    /// Whether it was solved as a spring, and no bound says otherwise. That is the common case, and quick to see.
    #[inline]
    pub fn is_within_bounds(&self) -> bool {
        self.piece == Piece::Free && self.fade.is_none() && self.bounds[0] < self.force && self.force < self.bounds[1]
    }

    /// Every travel at which the law can pass from one piece to another.
    pub fn kinks(&self) -> impl Iterator<Item = f64> {
        use Piece::{FadingLower, FadingUpper, Free, Lower, Upper};
        const MEETINGS: [[Piece; 2]; 8] = [
            [Free, Lower],
            [Free, Upper],
            [Free, FadingLower],
            [Free, FadingUpper],
            [FadingLower, Lower],
            [FadingLower, Upper],
            [FadingUpper, Upper],
            [FadingUpper, Lower],
        ];
        let meetings = &MEETINGS[..if self.fade.is_some() { MEETINGS.len() } else { 2 }];
        meetings.iter().map(|&[first, second]| self.line(first).meets(self.line(second)))
    }
}
