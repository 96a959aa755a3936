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

#[test]
fn copying_a_world_over_one_of_the_same_model_allocates_nothing() {
    for solver in SOLVERS {
        let (start, mut world) = (pendulum_and_cart(solver), pendulum_and_cart(solver));
        run(&mut world, 1.0);
        let first = world.state_hash();
        let again = allocation_counter::measure(|| {
            world.clone_from(&start);
            run(&mut world, 1.0);
        });
        assert_eq!((again.count_total, world.state_hash()), (0, first), "{solver:?}");
    }
}
