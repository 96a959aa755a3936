//! Cholesky factorisation of a symmetric band matrix.

/// The lower band, row by row. Each row ends with its diagonal.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug, Default)]
pub(super) struct Band {
    half_width: usize,
    entries: Vec<f64>,
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

impl Band {
    /// Makes this a matrix of zeros.
    pub fn reset(&mut self, size: usize, half_width: usize) {
        self.half_width = half_width;
        self.entries.clear();
        self.entries.resize(size * (half_width + 1), 0.0);
    }

    fn index(&self, row: usize, column: usize) -> usize {
        (row + 1) * self.half_width + column
    }

    /// The entries of a row, from one column up to but not including another.
    fn stretch(&self, row: usize, from: usize, to: usize) -> &[f64] {
        &self.entries[self.index(row, from)..self.index(row, to)]
    }

    /// Adds to an entry, and so to its mirror image.
    pub fn add(&mut self, first: usize, second: usize, value: f64) {
        let index = self.index(first.max(second), first.min(second));
        self.entries[index] += value;
    }

    /// Replaces the matrix with its factor, and the right-hand side with the solution.
    pub fn solve(&mut self, values: &mut [f64]) {
        for row in 0..values.len() {
            let first = row.saturating_sub(self.half_width);
            for column in first..=row {
                let index = self.index(row, column);
                let left =
                    self.entries[index] - dot(self.stretch(row, first, column), self.stretch(column, first, column));
                self.entries[index] = if column == row { left.sqrt() } else { left / self.diagonal(column) };
            }
            values[row] = (values[row] - dot(self.stretch(row, first, row), &values[first..row])) / self.diagonal(row);
        }
        for row in (0..values.len()).rev() {
            let first = row.saturating_sub(self.half_width);
            let solved = values[row] / self.diagonal(row);
            values[row] = solved;
            values[first..row]
                .iter_mut()
                .zip(self.stretch(row, first, row))
                .for_each(|(v, entry)| *v -= entry * solved);
        }
    }

    fn diagonal(&self, row: usize) -> f64 {
        self.entries[self.index(row, row)]
    }
}

#[cfg(test)]
mod tests {
    use super::Band;
    use faer::prelude::Solve;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::solver::sparse::tests::seeded())]

        #[test]
        fn matches_faer(size in 1..30_usize, half_width in 0..8_usize, draws in prop::collection::vec(-1.0..1.0, 300)) {
            let mut draws = draws.into_iter();
            let (mut band, mut dense) = (Band::default(), faer::Mat::<f64>::zeros(size, size));
            band.reset(size, half_width);
            for row in 0..size {
                for column in row.saturating_sub(half_width)..=row {
                    let dominance = if row == column { 2.0 * half_width as f64 + 1.5 } else { 0.0 };
                    let value = draws.next().unwrap() + dominance;
                    band.add(column, row, value);
                    (dense[(row, column)], dense[(column, row)]) = (value, value);
                }
            }
            let mut values: Vec<f64> = draws.take(size).collect();
            let expected = dense.partial_piv_lu().solve(faer::Mat::from_fn(size, 1, |row, _| values[row]));
            band.solve(&mut values);
            for (row, value) in values.iter().enumerate() {
                prop_assert!((value - expected[(row, 0)]).abs() < 1e-13);
            }
        }
    }
}
