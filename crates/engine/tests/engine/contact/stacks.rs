use super::*;

fn furthest_drift(world: &mut World, seconds: f64) -> f64 {
    let before = Vec::from_iter(world.bodies().map(|body| body.position()));
    run(world, seconds);
    let drifts =
        world.bodies().zip(before).map(|(body, [x, y])| (body.position()[0] - x).hypot(body.position()[1] - y));
    drifts.fold(0.0, f64::max)
}

#[test]
fn a_pyramid_a_tower_and_a_heavy_box_on_a_light_one_stand_and_the_ground_carries_them() {
    let pyramid = (0..6).flat_map(|row| (row..6).map(move |at| (f64::from(at) - 0.5 * f64::from(row), row, 1.0)));
    let tower = (0..40).map(|row| (0.01 * f64::from(row % 2), row, 1.0));
    for boxes in [Vec::from_iter(pyramid), Vec::from_iter(tower), vec![(0.0, 0, 1.0), (0.1, 1, 1e4)]] {
        let mut builder = on_ground();
        for (index, &(x, row, mass)) in boxes.iter().enumerate() {
            add(&mut builder, index, square([x, 0.5 + f64::from(row)]), mass, [0.0; 2]);
        }
        for substeps in [1, 7] {
            let mut world = start(&builder, substeps);
            assert!(furthest_drift(&mut world, 2.0) < 1e-6);
            let weight = GRAVITY * boxes.iter().map(|it| it.2).sum::<f64>();
            assert_abs_diff_eq!(world.ledger().unwrap().terrain_force[1], weight, epsilon = 1e-6 * weight);
            assert_eq!(world.ledger().unwrap().solves, u64::from(substeps), "a stack at rest takes one solve a step");
        }
    }
}

#[test]
fn a_block_slides_on_a_block_that_slides_on_a_slope() {
    let (sine, cosine) = 0.5_f64.sin_cos();
    let block = |height: f64, length: f64| Shape::rectangle([height * sine, height * cosine], [length, 0.5], -0.5);
    let mut builder = ModelBuilder::new();
    builder.add_terrain([[-50.0 * cosine, 50.0 * sine], [50.0 * cosine, -50.0 * sine]]);
    let lower = add(&mut builder, "lower", rough(block(0.25, 20.0), 0.25), 2.0, [0.0; 2]);
    // The pair has √(0.25 × 0.04) = 0.1.
    let upper = add(&mut builder, "upper", rough(block(0.75, 1.0), 0.04), 1.0, [0.0; 2]);
    let mut world = start(&builder, 4);
    run(&mut world, 1.0);
    let speed = |body: BodyId| world.body(body).velocity()[0] / cosine;
    assert_abs_diff_eq!(speed(upper), GRAVITY * (sine - 0.1 * cosine), epsilon = 1e-5);
    assert_abs_diff_eq!(speed(lower), GRAVITY * (sine + (0.1 - 0.25 * 3.0) * cosine / 2.0), epsilon = 1e-5);
}

#[test]
fn a_box_slides_over_the_seams_of_flush_boxes() {
    let mut builder = on_ground();
    (0..6).for_each(|at| _ = add(&mut builder, at, rough(square([f64::from(at), 0.5]), 1.0), 100.0, [0.0; 2]));
    let slider = add(&mut builder, "slider", rough(square([0.0, 1.5]), 0.01), 1.0, [3.0, 0.0]);
    for substeps in [1, 20] {
        let mut world = start(&builder, substeps);
        run(&mut world, 1.5);
        assert_abs_diff_eq!(world.body(slider).velocity()[0], 3.0 - 0.1 * GRAVITY * 1.5, epsilon = 1e-4);
    }
}

/// Housner (1963): each impact leaves 1 − 1.5 sin²α of the spin.
#[test]
fn a_rocking_block_loses_what_its_impacts_take() {
    let (slenderness, mut tilt) = (0.25_f64.atan(), 0.122489_f64);
    let (radius, lean) = (0.125_f64.hypot(0.5), slenderness - tilt);
    let mut builder = on_ground();
    let shape = Shape::rectangle([radius * lean.sin(), radius * lean.cos()], [0.25, 1.0], tilt);
    let block = add(&mut builder, "block", rough(shape, 2.0), 1.0, [0.0; 2]);
    let (mut world, built) = (start(&builder, 20), tilt);
    for side in [-1.0, 1.0, -1.0] {
        let kept = (1.0 - 1.5 * slenderness.sin().powi(2)).powi(2) * ((slenderness - tilt).cos() - slenderness.cos());
        tilt = slenderness - (slenderness.cos() + kept).acos();
        let mut peak = f64::MIN;
        while peak <= 0.0 || side * world.body(block).spin() > 0.0 {
            world.step().unwrap();
            peak = peak.max(side * (built + world.body(block).angle()));
        }
        assert_abs_diff_eq!(peak, tilt, epsilon = 2e-3 * tilt);
    }
}

#[test]
fn the_baseline_holds_a_box_on_a_box_and_classic_refuses_it_by_name() {
    let mut builder = on_ground();
    add(&mut builder, "lower", square([0.0, 0.5]), 1.0, [0.0; 2]);
    let upper = add(&mut builder, "upper", square([0.2, 1.6]), 1.0, [0.0; 2]);
    let with = |solver| World::new(&builder.build().unwrap(), Settings::default().with_solver(solver));
    let mut world = with(Solver::GaussSeidel).unwrap();
    run(&mut world, 1.0);
    assert_abs_diff_eq!(world.body(upper).position()[1], 1.5, epsilon = 1e-3);
    assert!(with(Solver::Classic).unwrap_err().to_string().starts_with("body `lower`: it is solid"));
}

#[test]
fn a_stack_that_falls_takes_no_energy_from_a_body_that_flies_or_rolls_far_away() {
    // A disc that rolls down a slope of 1 in 10 has two thirds of a free one's acceleration along it.
    let (sine, cosine) = 0.1_f64.atan().sin_cos();
    let flight = ([0.0, 20.0], [0.0, -GRAVITY]);
    let roll = ([-0.5 * sine, 0.5 * cosine], [-cosine, -sine].map(|part| part * sine * GRAVITY / 1.5));
    for ([x, y], acceleration) in [flight, roll] {
        let mut builder = ModelBuilder::new();
        builder.add_terrain([[-50.0, 0.0], [50.0, 0.0], [150.0, 10.0]]);
        for (row, at) in (0..8).flat_map(|row| (row..8).map(move |at| (f64::from(row), f64::from(at)))) {
            add(&mut builder, format!("{row} {at}"), square([at - 0.5 * row, 0.5 + row]), 1.0, [0.0; 2]);
        }
        add(&mut builder, "ball", Shape::circle([-1.5, 2.0], 1.0), 50.0, [10.0, 0.0]);
        let far = add(&mut builder, "far", Shape::circle([100.0 + x, 5.0 + y], 0.5), 1.0, [0.0; 2]);
        let (mut world, mut crowded_steps) = (start(&builder, 1), 0);
        for _ in 0..60 {
            world.step().unwrap();
            crowded_steps += world.ledger().unwrap().crowded_steps;
        }
        assert!(crowded_steps > 30, "{crowded_steps}");
        let expected = [100.0 + x + 0.5 * acceleration[0], 5.0 + y + 0.5 * acceleration[1]];
        assert_abs_diff_eq!(world.body(far).position()[..], expected[..], epsilon = 1e-4);
    }
}

#[test]
fn a_stack_past_the_limit_on_work_is_refused_before_it_runs() {
    let mut builder = on_ground();
    for (row, at) in (0..250).flat_map(|row| (row..250).map(move |at| (row, at))) {
        let centre = [f64::from(at) - 0.5 * f64::from(row), 0.5 + f64::from(row)];
        add(&mut builder, format!("{row}_{at}"), square(centre), 1.0, [0.0; 2]);
    }
    let refusal = World::new(&builder.build().unwrap(), Settings::default()).err();
    assert!(matches!(refusal, Some(mechanica_engine::Error::TooInterconnected { .. })), "{refusal:?}");
}

#[test]
fn a_pyramid_at_rest_keeps_its_factor_with_the_bits_of_one_that_makes_it_afresh() {
    let mut builder = on_ground();
    for (index, (row, at)) in (0..6).flat_map(|row| (row..6).map(move |at| (f64::from(row), f64::from(at)))).enumerate()
    {
        add(&mut builder, index, square([at - 0.5 * row, 0.5 + row]), 1.0, [0.0; 2]);
    }
    let mut world = start(&builder, 1);
    run(&mut world, 0.5);
    let factorisations = world.solver_counts().factorisations;
    for _ in 0..10 {
        let mut loaded = World::load(&world.save().unwrap()).unwrap();
        [&mut world, &mut loaded].into_iter().for_each(|world| world.step().unwrap());
        assert_eq!(loaded.state_hash(), world.state_hash());
    }
    assert_eq!(world.solver_counts().factorisations, factorisations);
}
