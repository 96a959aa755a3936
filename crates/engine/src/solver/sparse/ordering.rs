//! The order of elimination: minimum degree.
//!
//! Ties go to the freedom with the shortest chain of eliminations behind it. A long truss is then eaten from both ends
//! in turn, and neighbours in the order do not wait for each other, so the processor overlaps them. The solve is bound
//! by that latency more than by arithmetic. Where even that would leave the processor waiting, as at the two ends of
//! a chain, a link from the middle fills the gap.

use std::collections::BTreeSet;

/// How many eliminations the processor can overlap, in 2 × 2 blocks and in a frame's longer ones of 3 × 3.
pub(super) const OVERLAPS: [usize; 2] = [3, 2];
/// The highest degree that is cheap enough to take out of turn.
const CHEAP_DEGREE: usize = 2;

/// A freedom, and those that it is still coupled to when its turn comes.
pub(super) struct Elimination {
    pub freedom: usize,
    pub coupled: Vec<usize>,
}

impl Elimination {
    /// How many blocks it updates.
    pub fn work(&self) -> usize {
        self.coupled.len() * (self.coupled.len() + 1) / 2
    }
}

/// Those of each freedom, with none twice.
pub(super) fn neighbours(size: usize, couplings: &[[usize; 2]]) -> Vec<Vec<usize>> {
    let mut neighbours = Vec::from_iter((0..size).map(|_| Vec::with_capacity(12)));
    for &[first, second] in couplings {
        neighbours[first].push(second);
        neighbours[second].push(first);
    }
    let mut seen_from = vec![size; size];
    for (freedom, own) in neighbours.iter_mut().enumerate() {
        own.retain(|&other| std::mem::replace(&mut seen_from[other], freedom) != freedom);
    }
    neighbours
}

/// `None` if the eliminations would update more than `most_work` blocks.
pub(super) fn minimum_degree(
    size: usize,
    couplings: &[[usize; 2]],
    most_work: usize,
    overlap: usize,
) -> Option<Vec<Elimination>> {
    let mut neighbours = neighbours(size, couplings);
    // For each freedom, the last visit in which it was seen.
    let (mut seen, mut visit) = (vec![0; size], 0);
    // For each freedom: the longest chain of eliminations behind it, and the turn by which the last is finished.
    let (mut waits, mut ready_at) = (vec![0; size], vec![0; size]);
    let mut queue: BTreeSet<_> = (0..size).map(|freedom| (neighbours[freedom].len(), 0, freedom)).collect();
    let (mut order, mut work) = (Vec::with_capacity(size), 0);
    while let Some(&first) = queue.first() {
        let mut cheap = queue.iter().copied().take_while(|&(degree, ..)| degree <= CHEAP_DEGREE);
        let (degree, wait, freedom) = cheap.find(|&(.., freedom)| ready_at[freedom] <= order.len()).unwrap_or(first);
        queue.remove(&(degree, wait, freedom));
        work += degree * (degree + 1) / 2;
        // Next to none that is left has a lower degree, and an elimination lowers a degree by at most one.
        if work + degree.pow(3) / 6 > most_work {
            return None;
        }
        let coupled = std::mem::take(&mut neighbours[freedom]);
        for &other in &coupled {
            queue.remove(&(neighbours[other].len(), waits[other], other));
            visit += 1;
            neighbours[other].retain(|&third| third != freedom);
            neighbours[other].iter().chain([&other]).for_each(|&third| seen[third] = visit);
            neighbours[other].extend(coupled.iter().filter(|&&third| seen[third] != visit));
            (waits[other], ready_at[other]) = (waits[other].max(wait + 1), order.len() + overlap);
            queue.insert((neighbours[other].len(), waits[other], other));
        }
        order.push(Elimination { freedom, coupled });
    }
    Some(order)
}
