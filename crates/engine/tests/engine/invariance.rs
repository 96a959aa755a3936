//! The motion does not depend on the origin, the handedness, the order of listing, or the scale of mass and force.

use crate::scenes::{add_strip, bar, pin, run, seeded, start, thrown};
use glam::{DVec2, dvec2};
use mechanica_engine::{ModelBuilder, Solver};
use proptest::prelude::*;

#[derive(Clone, Copy, Debug)]
struct View {
    shift: DVec2,
    mirror: f64,
    is_reversed: bool,
    scale: f64,
}

const PLAIN: View = View { shift: DVec2::ZERO, mirror: 1.0, is_reversed: false, scale: 1.0 };

/// A strip of triangles swings from its first node on to a slope. Returns the displacements, mirrored back.
fn motion(offsets: &[(f64, f64, f64)], view: View) -> Vec<DVec2> {
    let flip = dvec2(view.mirror, 1.0);
    let place = |point: DVec2| (point * flip + view.shift).to_array();
    let mut builder = ModelBuilder::new();
    let mut ground = [place(dvec2(-1.0, -0.5)), place(dvec2(2.0, -0.1))];
    ground.sort_by(|a, b| a[0].total_cmp(&b[0]));
    builder.add_terrain(ground);
    let mut order: Vec<_> = offsets.iter().enumerate().collect();
    if view.is_reversed {
        order.reverse();
    }
    let nodes = order.into_iter().map(|(index, &(x, y, mass))| {
        let position = place(dvec2(0.1 * index as f64 + x, 0.15 * (index % 2) as f64 + y));
        builder.add_node(
            format!("{index}"),
            if index == 0 { pin(position) } else { thrown(position, [0.0; 2], mass * view.scale) },
        )
    });
    let mut nodes: Vec<_> = nodes.collect();
    add_strip(&mut builder, &nodes, bar(1e5 * view.scale));
    if view.is_reversed {
        nodes.reverse();
    }
    let mut world = start(&builder, Solver::Direct);
    run(&mut world, 0.6);
    nodes.iter().map(|&node| DVec2::from(world.displacement(node)) * flip).collect()
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_motion_is_the_same_in_any_view(offsets in prop::collection::vec((-0.03..0.03, -0.03..0.03, 0.01..1.0), 3..9)) {
        let expected = motion(&offsets, PLAIN);
        for view in [
            View { shift: dvec2(1e4, -1e4), ..PLAIN },
            View { mirror: -1.0, ..PLAIN },
            View { is_reversed: true, ..PLAIN },
            View { scale: 1e-12, ..PLAIN },
            View { scale: 1e12, ..PLAIN },
        ] {
            let worst = motion(&offsets, view).iter().zip(&expected).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max);
            prop_assert!(worst < 1e-8, "{view:?}: {worst:e} m");
        }
    }
}
