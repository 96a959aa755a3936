use super::*;
use mechanica_engine::{Arbor, Body, Escapement, Gear, Hinge, HingeId, HingeMotor, Mesh, Node, NodeId};
use std::f64::consts::TAU;

fn disc(builder: &mut ModelBuilder, name: &str, axle: NodeId, inertia: f64) -> Arbor {
    Arbor::new(axle, builder.add_body(name, Body::new([axle], 1.0, inertia)))
}

/// A disc on its own pin at (x, 0), and its hinge.
fn shaft(builder: &mut ModelBuilder, x: f64, inertia: f64, fit: impl FnOnce(&mut Hinge)) -> (Arbor, HingeId) {
    let axle = builder.add_node(format!("axle {x}"), pin([x, 0.0]));
    let arbor = disc(builder, &format!("disc {x}"), axle, inertia);
    let mut hinge = Hinge::new(axle, None, arbor.body.unwrap());
    fit(&mut hinge);
    (arbor, builder.add_hinge(format!("hinge {x}"), hinge))
}

fn driven(torque: f64) -> impl FnOnce(&mut Hinge) {
    move |hinge| hinge.motor = Some(HingeMotor::Torque(torque))
}

/// 1 N·m on a pinion of radius 0.1 m and 1 kg·m², with a wheel of 0.3 m and 9 kg·m². It feels 2 kg·m² in all.
fn pair(builder: &mut ModelBuilder) -> (Mesh, [HingeId; 2]) {
    let ((pinion, input), (wheel, output)) = (shaft(builder, 0.0, 1.0, driven(1.0)), shaft(builder, 0.4, 9.0, |_| {}));
    (Mesh::new([Gear::new(pinion, 20, 0.01), Gear::new(wheel, 60, 0.01)]), [input, output])
}

#[test]
fn a_mesh_passes_torque_by_its_ratio_and_loads_its_pins_in_either_order() {
    for (solver, is_swapped) in SOLVERS.into_iter().flat_map(|solver| [(solver, false), (solver, true)]) {
        let mut builder = weightless();
        let (mut mesh, [input, output]) = pair(&mut builder);
        let axles = mesh.gears.map(|gear| gear.arbor.node);
        mesh.gears.rotate_left(is_swapped.into());
        let mesh = builder.add_mesh("mesh", mesh);
        let mut world = start(&builder, solver);
        run(&mut world, 1.0);
        assert_near(solver, world.hinge_speed(input), 0.5, 1e-8);
        assert_near(solver, world.hinge_speed(output), -0.5 / 3.0, 1e-8);
        assert_near(solver, world.mesh_torques(mesh)[usize::from(!is_swapped)], -1.5, 1e-6);
        assert_near(solver, world.reaction(axles[0])[1], 5.0, 1e-6);
        assert_near(solver, world.reaction(axles[1])[1], -5.0, 1e-6);
    }
}

#[test]
fn backlash_is_crossed_freely_and_closes_without_a_rebound() {
    for solver in SOLVERS {
        let mut builder = weightless();
        let (mut mesh, [input, output]) = pair(&mut builder);
        mesh.backlash = 0.01;
        let mesh = builder.add_mesh("mesh", mesh);
        let mut world = start(&builder, solver);
        // Half of the play is 0.05 rad of the pinion, which takes 0.316 s.
        run(&mut world, 0.3);
        assert_eq!(world.hinge_angle(output), 0.0);
        run(&mut world, 0.1);
        assert_near(solver, world.mesh_slip(mesh), 0.005, 1e-9);
        assert_near(solver, world.hinge_speed(input), 0.2, 1e-6);
    }
}

#[test]
fn gears_on_a_free_carrier_keep_its_angular_momentum() {
    for solver in SOLVERS {
        let mut builder = weightless();
        let axles = [("a", 0.0), ("b", 0.4)].map(|(name, x)| builder.add_node(name, Node::at([x, 0.0])));
        let carrier = builder.add_body("carrier", Body::rod(axles, 3.0));
        let (sun, planet) = (disc(&mut builder, "sun", axles[0], 0.1), disc(&mut builder, "planet", axles[1], 0.2));
        let mut hinge = Hinge::new(axles[0], Some(carrier), sun.body.unwrap());
        driven(0.1)(&mut hinge);
        let hinge = builder.add_hinge("motor", hinge);
        builder.add_mesh("mesh", Mesh::new([Gear::new(sun, 20, 0.01), Gear::new(planet, 60, 0.01)]));
        let mut world = start(&builder, solver);
        run(&mut world, 1.0);
        let planet_turn = world.body_angle(planet.body.unwrap()) - world.body_angle(carrier);
        assert!(world.body_angle(carrier) < -0.01);
        assert_near(solver, planet_turn, -world.hinge_angle(hinge) / 3.0, error_of(solver));
        assert_near(solver, world.angular_momentum(), 0.0, error_of(solver));
        assert_near(solver, world.energy(), 0.1 * world.hinge_angle(hinge), error_of(solver));
    }
}

#[test]
fn a_mesh_with_no_meaning_is_refused_by_name() {
    let refused = |change: fn(&mut Mesh), message: &str| {
        let mut builder = weightless();
        let (mut mesh, _) = pair(&mut builder);
        change(&mut mesh);
        builder.add_mesh("mesh", mesh);
        assert_refused(&builder, &format!("mesh `mesh`: {message}"));
    };
    refused(|it| it.gears[1].teeth = 61, "its centre distance is 400 mm, but m (z₁ + z₂)/2 is 405 mm");
    refused(|it| it.gears[1].is_internal = true, "its centre distance is 400 mm, but m (z₁ − z₂)/2 is 200 mm");
    refused(|it| it.gears[0].is_internal = true, "a ring gear meshes only");
    refused(|it| it.gears[1].module = 0.02, "its gears have different modules, 10 mm and 20 mm");
    refused(|it| it.gears[0].teeth = 0, "teeth must be more than zero");
    refused(|it| it.gears[0].module = f64::NAN, "module must be a number");
    refused(|it| it.backlash = 0.1, "backlash must be less than a tooth's thickness");
    refused(|it| it.gears[1] = it.gears[0], "its two sides are one piece");
    refused(|it| it.gears[1].arbor.body = it.gears[0].arbor.body, "body `disc 0` does not carry node `axle 0.4`");

    let mut builder = weightless();
    let (mut mesh, _) = pair(&mut builder);
    let loose = builder.add_node("loose", Node::at([-0.4, 0.0]));
    mesh.gears[1].arbor = disc(&mut builder, "stray", loose, 1.0);
    builder.add_mesh("mesh", mesh);
    assert_refused(&builder, "mesh `mesh`: nothing holds axles `axle 0` and `loose`");
}

/// A balance of period 0.5 s and Q = 20, released 1 rad from its rest, and an escape wheel of 15 teeth.
fn watch(builder: &mut ModelBuilder, drive: f64) -> (Escapement, [HingeId; 2]) {
    let (wheel, train) = shaft(builder, 0.0, 1e-4, driven(-drive));
    let (anchor, balance) = shaft(builder, 0.1, 0.01, |hinge| {
        (hinge.stiffness, hinge.damping, hinge.rest_angle) = (0.04 * TAU * TAU, 0.001 * TAU, -1.0);
    });
    let mut escapement = Escapement::new(wheel, anchor, 15, [0.6, 0.1, 0.03]);
    escapement.anchor_angle = 1.0;
    (escapement, [train, balance])
}

#[test]
fn an_escapement_beats_twice_a_period_and_stalls_when_starved_or_reversed() {
    for solver in SOLVERS {
        let beats_and_turn = |drive| {
            let mut builder = weightless();
            let (escapement, [train, _]) = watch(&mut builder, drive);
            let escapement = builder.add_escapement("escapement", escapement);
            let mut world = start(&builder, solver);
            run(&mut world, 1.0);
            assert_eq!(allocation_counter::measure(|| run(&mut world, 9.0)).count_total, 0);
            (world.escapement_beats(escapement), world.hinge_angle(train))
        };
        let (beats, turn) = beats_and_turn(0.4);
        assert_eq!(beats, 40, "{solver:?}");
        assert_near(solver, turn, -20.0 * TAU / 15.0, 1e-6);
        assert!((5..25).contains(&beats_and_turn(0.02).0), "{solver:?}");
        let (beats, turn) = beats_and_turn(-0.4);
        assert!(beats.abs() < 40 && turn < 20.0 * TAU / 15.0 + 0.1, "{solver:?}: {beats}, {turn}");
    }
}

#[test]
fn an_escapement_with_no_meaning_is_refused_by_name() {
    let refused = |change: fn(&mut Escapement), message: &str| {
        let mut builder = weightless();
        let (mut escapement, _) = watch(&mut builder, 1.0);
        change(&mut escapement);
        builder.add_escapement("tick", escapement);
        assert_refused(&builder, &format!("escapement `tick`: {message}"));
    };
    refused(|it| it.teeth = 0, "teeth must be more than zero");
    refused(|it| it.lift = f64::INFINITY, "lift must be a number");
    refused(|it| it.lock = 0.7, "lock must be less than the lift");
    refused(|it| it.drop = 0.21, "drop must be less than half");
    refused(|it| it.anchor = it.wheel, "its two sides are one piece");
}

#[test]
fn a_mirrored_escapement_that_starts_in_the_middle_moves_as_the_mirror_image() {
    let [clockwise, mirrored] = [1.0, -1.0].map(|side: f64| {
        let mut builder = weightless();
        let (wheel, train) = shaft(&mut builder, 0.0, 1e-4, driven(-0.4 * side));
        let (anchor, balance) = shaft(&mut builder, 0.1 * side, 0.01, |hinge| hinge.stiffness = 0.04 * TAU * TAU);
        let mut escapement = Escapement::new(wheel, anchor, 15, [0.6, 0.1, 0.03]);
        escapement.is_clockwise = side > 0.0;
        builder.add_escapement("escapement", escapement);
        let mut world = start(&builder, Solver::Direct);
        run(&mut world, 0.1);
        [train, balance].map(|hinge| side * world.hinge_angle(hinge))
    });
    assert!(clockwise[1].abs() > 0.01, "the wheel drives the anchor");
    assert!((0..2).all(|i| (clockwise[i] - mirrored[i]).abs() < 1e-9), "{clockwise:?} and {mirrored:?}");
}
