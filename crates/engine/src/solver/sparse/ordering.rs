//! The order of elimination: minimum degree.
//!
//! Ties go to the freedom with the shortest chain of eliminations behind it. A long truss is then eaten from both ends
//! in turn, and neighbours in the order do not wait for each other, so the processor overlaps them. The solve is bound
//! by that latency more than by arithmetic.

use std::collections::BTreeSet;

/// A freedom, and those that it is still coupled to when its turn comes.
pub(super) struct Elimination {
    pub freedom: usize,
    pub coupled: Vec<usize>,
}

/// `None` if the eliminations would update more than `most_work` blocks.
pub(super) fn minimum_degree(size: usize, couplings: &[[usize; 2]], most_work: usize) -> Option<Vec<Elimination>> {
    let mut neighbours = vec![BTreeSet::new(); size];
    for &[first, second] in couplings {
        neighbours[first].insert(second);
        neighbours[second].insert(first);
    }
    let mut waits = vec![0; size];
    let mut queue: BTreeSet<_> = (0..size).map(|freedom| (neighbours[freedom].len(), 0, freedom)).collect();
    let (mut order, mut work) = (Vec::with_capacity(size), 0);
    while let Some((degree, wait, freedom)) = queue.pop_first() {
        work += degree * (degree + 1) / 2;
        // No freedom that is left has a lower degree, and an elimination lowers a degree by at most one.
        if work + degree.pow(3) / 6 > most_work {
            return None;
        }
        let coupled: Vec<_> = std::mem::take(&mut neighbours[freedom]).into_iter().collect();
        for &other in &coupled {
            queue.remove(&(neighbours[other].len(), waits[other], other));
            neighbours[other].remove(&freedom);
            neighbours[other].extend(coupled.iter().filter(|&&third| third != other));
            waits[other] = waits[other].max(wait + 1);
            queue.insert((neighbours[other].len(), waits[other], other));
        }
        order.push(Elimination { freedom, coupled });
    }
    Some(order)
}
