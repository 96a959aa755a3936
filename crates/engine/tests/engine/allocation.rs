//! A steady step allocates nothing.

use crate::determinism::pendulum_and_cart;
use crate::scenes::{SOLVERS, run};

#[test]
fn stepping_allocates_nothing_once_it_has_begun() {
    for solver in SOLVERS {
        let mut world = pendulum_and_cart(solver);
        run(&mut world, 3.0);
        assert_eq!(allocation_counter::measure(|| run(&mut world, 5.0)).count_total, 0, "{solver:?}");
        assert!(allocation_counter::measure(|| drop(world.clone())).count_total > 0, "the counter works");
    }
}
