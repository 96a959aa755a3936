//! Which freedoms the matrix couples. Members and parts fix most of that, but solids that touch add to it.

use crate::model::Model;
use crate::solver::System;
use crate::solver::sparse::Matrix;
use crate::tape::{Kept, Tape};

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Pattern {
    /// Empty for a model with no solids, whose matrix is planned once.
    fixed: Vec<[usize; 2]>,
    /// The freedoms of each two solids that the matrix is planned for. The plan follows from them alone.
    pairs: Vec<[usize; 4]>,
    /// Whether `pairs` has been read from a tape since the matrix was planned.
    is_stale: bool,
}

impl Kept for Pattern {
    fn keep(&mut self, tape: &mut Tape) {
        tape.list(&mut self.pairs, [0; 4]);
        self.is_stale = !self.pairs.is_empty();
    }
}

impl Pattern {
    /// With its matrix. `None` if a factorisation would pass the limit on work.
    pub fn new(model: &Model) -> Option<(Self, Matrix)> {
        let (size, couplings) = (model.layout.freedoms.len(), model.couplings());
        let (matrix, fixed) = match model.layout.first_shape() {
            Some(_) => (Matrix::new(size, &couplings)?, couplings),
            None => (Matrix::lasting(size, &couplings)?, Vec::new()),
        };
        Some((Self { fixed, pairs: Vec::new(), is_stale: false }, matrix))
    }

    /// Plans the matrix anew if it lacks a contact, and says whether it did. `None` past the limit on work.
    pub fn fit(&mut self, system: &mut System, matrix: &mut Matrix) -> Option<bool> {
        let is_restored = std::mem::take(&mut self.is_stale);
        if is_restored {
            self.plan(matrix)?;
        }
        let first_new = system.contacts.take_first_new();
        let rows = system.contacts.each(&system.parts.rows).map(|(_, [normal, _])| normal);
        if rows.clone().skip(first_new).all(|row| row.couplings().all(|pair| matrix.couples(pair))) {
            return Some(is_restored);
        }
        self.pairs.clear();
        self.pairs.extend(rows.filter_map(|row| <[usize; 4]>::try_from(row.freedoms()).ok()));
        self.pairs.sort_unstable();
        self.pairs.dedup();
        self.plan(matrix).map(|()| true)
    }

    fn plan(&self, matrix: &mut Matrix) -> Option<()> {
        let touching = self.pairs.iter().flat_map(|&[a, b, c, d]| [[a, c], [a, d], [b, c], [b, d]]);
        *matrix = Matrix::new(matrix.vector.len(), &Vec::from_iter(self.fixed.iter().copied().chain(touching)))?;
        Some(())
    }
}
