//! Reverse Cuthill–McKee order for the rows (Cuthill and McKee 1969), which keeps their matrix in a narrow band.

use crate::rows::Row;
use glam::DVec2;

/// Two rows are neighbours if they share a freedom that can move. The buffers are kept from one use to the next.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug, Default)]
pub(super) struct Ordering {
    /// The rows, by their place in the band.
    pub order: Vec<usize>,
    /// Each row's place in the band.
    pub places: Vec<usize>,
    /// For each freedom that can move, the rows on it, each with the index of its term there.
    pub incident: Vec<Vec<(usize, usize)>>,
    pub half_width: usize,
    /// The freedoms of the rows that were ordered, each row's followed by a separator.
    pattern: Vec<usize>,
    by_degree: Vec<usize>,
}

const NONE: usize = usize::MAX;

impl Ordering {
    /// Orders the rows, unless they act on the same freedoms as last time.
    pub fn update(&mut self, rows: &[Row], mobilities: &[DVec2]) {
        let pattern = || rows.iter().flat_map(|row| row.freedoms().iter().copied().chain([NONE]));
        if !pattern().eq(self.pattern.iter().copied()) {
            self.pattern.clear();
            self.pattern.extend(pattern());
            self.find_incidence(rows, mobilities);
            self.search_breadth_first(rows);
            self.order.reverse();
            self.order.iter().enumerate().for_each(|(place, &row)| self.places[row] = place);
            let spread = |list: &Vec<(usize, usize)>| {
                let places = || list.iter().map(|&(row, _)| self.places[row]);
                Some(places().max()? - places().min()?)
            };
            self.half_width = self.incident.iter().filter_map(spread).max().unwrap_or(0);
        }
    }

    fn find_incidence(&mut self, rows: &[Row], mobilities: &[DVec2]) {
        self.incident.resize_with(mobilities.len(), Vec::new);
        self.incident.iter_mut().for_each(Vec::clear);
        for (index, row) in rows.iter().enumerate() {
            for (term, &freedom) in row.freedoms().iter().enumerate() {
                if mobilities[freedom] != DVec2::ZERO {
                    self.incident[freedom].push((index, term));
                }
            }
        }
    }

    /// Starts each connected set from its row of least degree, and takes neighbours in rising degree.
    fn search_breadth_first(&mut self, rows: &[Row]) {
        let Self { order, places, incident, by_degree, .. } = self;
        let degree = |&row: &usize| (rows[row].freedoms().iter().map(|&f| incident[f].len()).sum::<usize>(), row);
        by_degree.clear();
        by_degree.extend(0..rows.len());
        by_degree.sort_unstable_by_key(degree);
        order.clear();
        places.clear();
        places.resize(rows.len(), NONE);
        let mut is_new = |row: &usize| std::mem::replace(&mut places[*row], 0) == NONE;
        let mut head = 0;
        for start in by_degree.iter() {
            order.extend(Some(*start).filter(&mut is_new));
            while let Some(&row) = order.get(head) {
                let known = order.len();
                let neighbours = rows[row].freedoms().iter().flat_map(|&freedom| &incident[freedom]);
                order.extend(neighbours.map(|&(neighbour, _)| neighbour).filter(&mut is_new));
                order[known..].sort_unstable_by_key(degree);
                head += 1;
            }
        }
    }
}
