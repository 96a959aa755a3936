//! Every index that a factorisation needs, worked out once.

use super::fill::minimum_mean_fill;
use super::ordering::{Elimination, OVERLAPS, minimum_degree};

/// The most block updates in one factorisation. A braced square lattice reaches it at about 130 × 130 nodes.
pub(crate) const MOST_WORK: usize = 50_000_000;
/// From this many block updates for each freedom, arithmetic counts for more than latency.
const SHEET_WORK: usize = 20;

#[derive(Debug)]
pub(super) struct Plan {
    /// In the order of elimination.
    pub columns: Vec<Column>,
    /// The row of each block below the diagonal, column after column, and within one in the order of elimination.
    pub rows: Vec<u32>,
    /// For each column, and each pair of its blocks (later, earlier), the block that their product updates.
    pub targets: Vec<u32>,
    /// Each freedom's place in `columns`.
    ranks: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub freedom: u32,
    pub first_block: u32,
    pub blocks: u32,
    pub first_target: u32,
    /// Whether its first row is the next column, whose pivot must then wait for it.
    pub feeds_next: bool,
}

impl Column {
    pub fn range(&self) -> std::ops::Range<usize> {
        self.first_block as usize..(self.first_block + self.blocks) as usize
    }
}

impl Plan {
    /// `None` if a factorisation would pass [`MOST_WORK`].
    pub fn new(size: usize, couplings: &[[usize; 2]]) -> Option<Self> {
        Some(Self::in_order(minimum_degree(size, couplings, MOST_WORK, OVERLAPS[0])?))
    }

    /// The same for a pattern that never changes, and so repays a longer search. The processor overlaps this many eliminations.
    pub fn lasting(size: usize, couplings: &[[usize; 2]], overlap: usize) -> Option<Self> {
        let order = minimum_degree(size, couplings, MOST_WORK, overlap)?;
        let work = order.iter().map(Elimination::work).sum();
        let better = if work > SHEET_WORK * size { minimum_mean_fill(size, couplings, work) } else { None };
        Some(Self::in_order(better.unwrap_or(order)))
    }

    fn in_order(order: Vec<Elimination>) -> Self {
        let (size, mut first_target) = (order.len(), 0);
        let mut plan = Self { columns: Vec::new(), rows: Vec::new(), targets: Vec::new(), ranks: vec![0; size] };
        for (rank, elimination) in order.iter().enumerate() {
            plan.ranks[elimination.freedom] = rank;
        }
        for mut elimination in order {
            elimination.coupled.sort_unstable_by_key(|&freedom| plan.ranks[freedom]);
            let (first_block, blocks) = (plan.rows.len() as u32, elimination.coupled.len() as u32);
            let feeds_next = elimination.coupled.first().is_some_and(|&row| plan.ranks[row] == plan.columns.len() + 1);
            plan.columns.push(Column {
                freedom: elimination.freedom as u32,
                first_block,
                blocks,
                first_target,
                feeds_next,
            });
            first_target += elimination.work() as u32 - blocks;
            plan.rows.extend(elimination.coupled.iter().map(|&freedom| freedom as u32));
        }
        // The column of an earlier row has all the later rows, in the same order. So one walk down it finds their blocks.
        let (mut targets, mut walks) = (Vec::new(), Vec::new());
        for column in &plan.columns {
            walks.clear();
            for &later in &plan.rows[column.range()] {
                targets.extend(walks.iter_mut().map(|block: &mut u32| {
                    while plan.rows[*block as usize] != later {
                        *block += 1;
                    }
                    *block
                }));
                walks.push(plan.columns[plan.ranks[later as usize]].first_block);
            }
        }
        Self { targets, ..plan }
    }

    /// The most blocks in a column.
    pub fn tallest(&self) -> usize {
        self.columns.iter().map(|column| column.blocks as usize).max().unwrap_or(0)
    }

    /// Whether the block for two freedoms is stored with the first as its row.
    pub fn is_below_diagonal(&self, row: usize, column: usize) -> bool {
        self.ranks[row] > self.ranks[column]
    }

    /// Where the block that couples two freedoms is stored.
    #[inline(always)]
    pub fn block(&self, first: usize, second: usize) -> usize {
        self.find_block(first, second).expect("the plan has every coupling of the model")
    }

    #[inline(always)]
    pub fn find_block(&self, first: usize, second: usize) -> Option<usize> {
        let (row, column) = if self.is_below_diagonal(first, second) { (first, second) } else { (second, first) };
        let range = self.columns[self.ranks[column]].range();
        let rows = &self.rows[range.clone()];
        // Most columns are so short that a scan beats a search.
        let found = if rows.len() <= 8 {
            rows.iter().position(|&other| other as usize == row)
        } else {
            rows.binary_search_by_key(&self.ranks[row], |&other| self.ranks[other as usize]).ok()
        };
        Some(range.start + found?)
    }
}
