//! The order of elimination for a sheet: minimum mean fill (Rothberg and Eisenstat 1998).
//!
//! A freedom's *fill* is the number of pairs of its neighbours that are not yet coupled. *Twins* have the same neighbours, so
//! they share one fill, and leave together as a panel. The least fill for each twin goes first.

use super::ordering::{Elimination, neighbours};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use xxhash_rust::xxh3::xxh3_64;

struct Graph {
    neighbours: Vec<Vec<usize>>,
    fills: Vec<usize>,
    /// The sum of the hashes of each freedom and its neighbours, which is the same for twins.
    signatures: Vec<u64>,
    /// For each freedom, the last visit in which it was seen.
    seen: Vec<usize>,
    visit: usize,
}

fn hash(freedom: usize) -> u64 {
    xxh3_64(&(freedom as u64).to_le_bytes())
}

impl Graph {
    fn new(size: usize, couplings: &[[usize; 2]]) -> Self {
        let mut graph = Self {
            neighbours: vec![Vec::new(); size],
            fills: vec![0; size],
            signatures: (0..size).map(hash).collect(),
            seen: vec![0; size],
            visit: 0,
        };
        for (freedom, others) in neighbours(size, couplings).iter().enumerate() {
            graph.couple(freedom, others, &mut |_| {});
        }
        graph
    }

    /// Couples a freedom to each of the others that it lacks. Reports the third freedoms whose fill that lowers.
    fn couple(&mut self, freedom: usize, others: &[usize], report: &mut impl FnMut(usize)) {
        self.visit += 1;
        self.neighbours[freedom].iter().for_each(|&other| self.seen[other] = self.visit);
        for &other in others {
            if self.seen[other] == self.visit {
                continue;
            }
            let mut shared = 0;
            for &third in self.neighbours[other].iter().filter(|&&third| self.seen[third] == self.visit) {
                self.fills[third] -= 1;
                shared += 1;
                report(third);
            }
            for (own, new) in [(freedom, other), (other, freedom)] {
                self.fills[own] += self.neighbours[own].len() - shared;
                self.signatures[own] = self.signatures[own].wrapping_add(hash(new));
                self.neighbours[own].push(new);
            }
            self.seen[other] = self.visit;
        }
    }

    /// Returns the freedom's neighbours, and reports each other freedom whose fill changes.
    fn eliminate(&mut self, freedom: usize, report: &mut impl FnMut(usize)) -> Vec<usize> {
        let coupled = self.neighbours[freedom].clone();
        for (index, &other) in coupled.iter().enumerate() {
            if self.fills[freedom] > 0 {
                self.couple(other, &coupled[index + 1..], report);
            }
        }
        for &other in &coupled {
            self.fills[other] -= self.neighbours[other].len() - coupled.len();
            self.signatures[other] = self.signatures[other].wrapping_sub(hash(freedom));
            self.neighbours[other].retain(|&third| third != freedom);
            report(other);
        }
        coupled
    }

    /// In sixteenths.
    fn mean_fill(&self, freedom: usize) -> usize {
        let is_twin = |&&other: &&usize| self.signatures[other] == self.signatures[freedom];
        16 * self.fills[freedom] / (1 + self.neighbours[freedom].iter().filter(is_twin).count())
    }
}

/// `None` if the eliminations would update more than `most_work` blocks.
pub(super) fn minimum_mean_fill(size: usize, couplings: &[[usize; 2]], most_work: usize) -> Option<Vec<Elimination>> {
    let mut graph = Graph::new(size, couplings);
    // Each freedom's mean fill, and the longest chain of eliminations behind it, which breaks ties. `None` once it is gone.
    let mut ranks = Vec::from_iter((0..size).map(|freedom| Some((graph.mean_fill(freedom), 0))));
    let mut queue = BinaryHeap::from_iter(ranks.iter().copied().zip(0..size).map(Reverse));
    let (mut order, mut work) = (Vec::with_capacity(size), 0);
    let (mut changed, mut is_changed) = (Vec::new(), vec![false; size]);
    while let Some(Reverse((rank, freedom))) = queue.pop() {
        let Some((_, wait)) = ranks[freedom].take_if(|present| Some(*present) == rank) else { continue };
        let coupled = graph.eliminate(freedom, &mut |other| {
            if !std::mem::replace(&mut is_changed[other], true) {
                changed.push(other);
            }
        });
        for &other in &coupled {
            ranks[other] = ranks[other].map(|(fill, own)| (fill, own.max(wait + 1)));
        }
        for other in changed.drain(..) {
            is_changed[other] = false;
            if let Some((fill, _)) = &mut ranks[other] {
                *fill = graph.mean_fill(other);
                queue.push(Reverse((ranks[other], other)));
            }
        }
        let elimination = Elimination { freedom, coupled };
        work += elimination.work();
        if work > most_work {
            return None;
        }
        order.push(elimination);
    }
    Some(order)
}
