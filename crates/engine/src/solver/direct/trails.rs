//! Lists the edges of a graph so that each starts where the last one ended, as far as that can be done cheaply.

/// Each edge once, and whether it is taken from its second end.
pub(super) fn trails(nodes: usize, edges: &[[usize; 2]]) -> Vec<(usize, bool)> {
    // Each node's edges as a linked list of ends, in ascending order. An edge's ends are 2 × its index, and the next.
    let (mut first_end, mut next_end) = (vec![None; nodes], vec![None; 2 * edges.len()]);
    let mut is_odd = vec![false; nodes];
    for (end, &node) in edges.as_flattened().iter().enumerate().rev() {
        next_end[end] = first_end[node].replace(end);
        is_odd[node] ^= true;
    }
    let (mut order, mut is_taken) = (Vec::with_capacity(edges.len()), vec![false; edges.len()]);
    // A trail has to start or stop at each node with an odd number of edges. After those, only loops are left.
    for odd_only in [true, false] {
        for mut node in 0..nodes {
            if odd_only && !std::mem::take(&mut is_odd[node]) {
                continue;
            }
            while let Some(end) = first_end[node] {
                first_end[node] = next_end[end];
                if !std::mem::replace(&mut is_taken[end / 2], true) {
                    order.push((end / 2, end % 2 == 1));
                    node = edges.as_flattened()[end ^ 1];
                }
            }
            is_odd[node] = false;
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::trails;
    use crate::solver::sparse::tests::seeded;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn takes_every_edge_once(edges in prop::collection::vec([0..12_usize, 0..12], 0..40)) {
            let mut taken = Vec::from_iter(trails(12, &edges).into_iter().map(|(edge, _)| edge));
            taken.sort_unstable();
            prop_assert_eq!(taken, Vec::from_iter(0..edges.len()));
        }
    }

    #[test]
    fn a_jumbled_chain_is_one_trail() {
        assert_eq!(trails(5, &[[0, 3], [2, 4], [0, 1], [4, 3]]), [(2, true), (0, false), (3, true), (1, true)]);
    }
}
