use super::*;

const PLASTIC_MOMENT: f64 = 10.0;

/// How far the middle of a propped beam has sagged, under a share of its collapse load of (6 + 4√2) Mp/L².
fn propped(share: f64) -> World {
    let load = share * (6.0 + 32_f64.sqrt()) * PLASTIC_MOMENT / (SPAN * SPAN);
    let nodes = [root(Support::Fixed), tip().supported(Support::RollerX)];
    let material = steel().with_plastic_moment(PLASTIC_MOMENT).with_damping(0.01);
    let mut world = audited(&span(ramped(0.0, 4.0), nodes, material, Bending::default().with_load([0.0, -load])));
    run(&mut world, 7.0);
    world
}

#[test]
fn a_propped_beam_collapses_at_its_plastic_load() {
    let (holding, failing) = (propped(0.998), propped(1.003));
    assert!(beam(&holding).offset().abs() < 2e-3, "{}", beam(&holding).offset());
    // It overshoots as the ramp ends, and then unloads a little.
    assert_relative_eq!(beam(&holding).end_moments()[0], -PLASTIC_MOMENT, max_relative = 5e-3);
    assert!(beam(&failing).offset() < -0.01, "{}", beam(&failing).offset());
    assert_books_close(&failing, 1e-3);
    let lost = PLASTIC_MOMENT * beam(&failing).plastic_rotation();
    assert_relative_eq!(failing.ledger().unwrap().dissipated, lost, max_relative = 0.01);
}

#[test]
fn a_beam_breaks_at_its_worst_element_when_tension_and_bending_add_up() {
    let material = steel().with_tensile_strength(1e6).with_bending_strength(2e6);
    for (share, breaks) in [(0.49, false), (0.51, true)] {
        let (pull, moment) = (0.5e6 * SECTION.area(), share * 2e6 * SECTION.section_modulus());
        let nodes = [root(Support::Fixed), tip().with_force([pull, 0.0]).with_moment(moment)];
        let model = span(ramped(0.0, 0.5), nodes, material, Bending::default()).build().unwrap();
        let mut world = World::new(&model, Settings::default().with_settle(true)).unwrap();
        while !world.is_settled() && world.breakages().is_empty() {
            world.step().unwrap();
        }
        let gone = Vec::from_iter(beam(&world).elements().enumerate().filter(|(_, it)| it.is_broken).map(|it| it.0));
        // Tension straightens it, so the moment is largest at the tip.
        assert_eq!(gone, Vec::from_iter(breaks.then_some(15)));
        let overloads = world.breakages().iter().map(|it| (it.mode, (100.0 * it.load / it.limit).round()));
        assert_eq!(Vec::from_iter(overloads), Vec::from_iter(breaks.then_some((FailureMode::Bending, 101.0))));
    }
}

#[test]
fn the_stubs_of_a_cut_beam_hang_and_a_weightless_one_goes_whole() {
    for density in [7850.0, 0.0] {
        let nodes = [root(Support::Pin), tip().supported(Support::Pin)];
        let builder =
            span(ramped(GRAVITY, 0.0).with_drag(5.0), nodes, steel().with_density(density), Bending::default());
        let mut world = audited(&builder);
        world.cut(world.find_member("ab").unwrap().id());
        run(&mut world, 8.0);
        assert_eq!(beam(&world).elements().filter(|it| it.is_broken).count(), if density > 0.0 { 1 } else { 16 });
        let carried = node(&world, "a").reaction()[1] + node(&world, "b").reaction()[1];
        assert_relative_eq!(carried, GRAVITY * density * SECTION.area() * SPAN, max_relative = 1e-4, epsilon = 1e-9);
    }
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let (fixed, plain) = (root(Support::Fixed), Bending::default());
    let thick = steel().with_section(Section::Tube { diameter: 0.1, wall: 0.06 });
    let faults = [
        ([fixed, tip()], Material::wire(), plain, "cannot be a cable"),
        ([fixed, tip()], Material::new(1e9, 1.0), plain, "`second_moment`"),
        ([fixed, tip()], thick, plain, "area"),
        ([fixed, tip()], steel(), plain.with_elements(0), "elements"),
        ([fixed, tip()], steel(), plain.with_bow(0.2), "bow"),
        ([fixed, tip()], steel(), plain.with_load([f64::NAN, 0.0]), "load"),
        ([fixed, tip().with_moment(1.0)], steel(), plain.with_pinned([false, true]), "not pinned"),
        ([fixed, tip().with_settlement([0.0, 0.1])], steel(), plain, "no support holds"),
        ([fixed, tip()], steel().with_density(0.0), plain, "no mass"),
    ];
    for (nodes, material, bending, cause) in faults {
        let error = span(ramped(0.0, 0.0), nodes, material, bending).build().unwrap_err();
        assert!(error.item().is_some() && error.to_string().contains(cause), "{error}");
    }
}

/// Two beams that meet at `b`, from a fixed end to a guide.
fn clamped_pair(middle: Node, material: Material) -> ModelBuilder {
    let bending = Bending::default().with_elements(4);
    let mut builder = ModelBuilder::new();
    builder.set_environment(ramped(0.0, 2.0));
    let [a, b, c] =
        [("a", root(Support::Fixed)), ("b", middle), ("c", tip().supported(Support::GuideX).with_mass(0.1))]
            .map(|(name, node)| builder.add_node(name, node));
    builder.add_member("ab", Member::new([a, b], material).with_bending(bending));
    builder.add_member("bc", Member::new([b, c], material).with_bending(bending));
    builder
}

#[test]
fn two_hinges_at_one_node_yield_together() {
    for density in [7850.0, 0.0] {
        let sag = |share: f64| {
            let load = share * 8.0 * PLASTIC_MOMENT / SPAN;
            let middle = Node::at([0.5 * SPAN, 0.0]).with_mass(1.0).with_force([0.0, -load]);
            let material = steel().with_plastic_moment(PLASTIC_MOMENT).with_damping(0.01).with_density(density);
            let mut world = audited(&clamped_pair(middle, material));
            run(&mut world, 4.0);
            assert_books_close(&world, 1e-3);
            -node(&world, "b").displacement()[1]
        };
        assert!(sag(0.995) < 1e-3 && sag(1.005) > 0.01, "{} and {}", sag(0.995), sag(1.005));
    }
}

#[test]
fn a_moment_that_the_hinges_of_its_node_cannot_carry_is_refused() {
    let material = steel().with_plastic_moment(PLASTIC_MOMENT);
    let turned = |share: f64| clamped_pair(Node::at([0.5 * SPAN, 0.0]).with_moment(share * PLASTIC_MOMENT), material);
    assert!(turned(2.01).build().unwrap_err().to_string().contains("past the 20 N m at which its beams yield"));
    let mut world = audited(&turned(1.99));
    assert!(world.ramp_moment(node(&world, "b").id(), -21.0, 0.0).is_err());
}

#[test]
fn a_servo_passes_no_more_than_the_plastic_moment() {
    let mut builder = ModelBuilder::new();
    builder.set_environment(ramped(0.0, 0.0));
    let [a, b, c] = [("a", root(Support::Fixed)), ("b", Node::at([1.0, 0.0])), ("c", tip().supported(Support::Pin))]
        .map(|(name, node)| builder.add_node(name, node));
    let base = builder.add_member("base", Member::beam([a, b], steel()));
    let arm = builder.add_member("ab", Member::beam([b, c], steel().with_plastic_moment(PLASTIC_MOMENT)));
    let servo = Servo::new(b, [base, arm], ServoModel::new(3.0 * PLASTIC_MOMENT, 1.0, 0.1)).with_target(1.5);
    let servo = builder.add_servo("elbow", servo);
    let mut world = audited(&builder);
    run(&mut world, 0.8);
    assert_relative_eq!(world.servo(servo).torque().abs(), PLASTIC_MOMENT, max_relative = 1e-6);
}

#[test]
fn a_sudden_settlement_leaves_no_kink_at_a_hinge_that_holds() {
    let tip_after = |material: Material| {
        let nodes = [root(Support::Fixed).with_settlement([0.0, 1e-3]), tip()];
        let mut world = audited(&span(ramped(0.0, 0.0), nodes, material, Bending::default().with_elements(4)));
        run(&mut world, 0.1);
        node(&world, "b").displacement()[1]
    };
    assert_relative_eq!(tip_after(steel().with_plastic_moment(1e6)), tip_after(steel()), max_relative = 1e-4);
}

#[test]
fn a_weightless_beam_takes_its_loads_with_it() {
    let nodes = [root(Support::Fixed), tip().with_mass(1.0).with_moment(0.1)];
    let bending = Bending::default().with_load([0.0, -5.0]);
    let mut world = audited(&span(ramped(0.0, 0.0), nodes, steel().with_density(0.0), bending));
    world.cut(world.find_member("ab").unwrap().id());
    run(&mut world, 0.2);
    world.ramp_moment(node(&world, "b").id(), 1.0, 0.1).unwrap();
    run(&mut world, 0.3);
    assert_eq!((world.energy(), node(&world, "b").displacement()), (0.0, [0.0; 2]));
}

#[test]
fn a_node_that_loses_a_beam_takes_no_more_moment_than_the_other_carries() {
    let material = steel().with_plastic_moment(PLASTIC_MOMENT).with_damping(0.05);
    let mut builder = ModelBuilder::new();
    builder.set_environment(ramped(0.0, 1.0));
    let (wall, near) = (builder.add_node("a", root(Support::Fixed)), builder.add_node("b", tip().with_moment(15.0)));
    let far = builder.add_node("c", Node::at([2.0 * SPAN, 0.0]).supported(Support::Fixed));
    builder.add_member("ab", Member::beam([wall, near], material));
    let other =
        builder.add_member("bc", Member::new([near, far], material).with_bending(Bending::default().with_elements(1)));
    let mut world = audited(&builder);
    run(&mut world, 1.2);
    world.cut(other);
    run(&mut world, 0.8);
    assert!(world.node(near).angle().unwrap().abs() < 1.0, "{:?}", world.node(near).angle());
    assert_relative_eq!(beam(&world).end_moments()[1], PLASTIC_MOMENT, max_relative = 1e-3);
}

/// Half of Euler's load doubles a bow, and so the moment in the middle is 2 × bow × the load.
#[test]
fn a_weightless_strut_yields_in_its_middle() {
    let thrust = 0.5 * PI * PI * RIGIDITY / (SPAN * SPAN);
    let yielded = |share: f64| {
        let nodes = [root(Support::Pin), tip().supported(Support::RollerX).with_mass(10.0).with_force([-thrust, 0.0])];
        let material = steel().with_density(0.0).with_damping(0.01).with_plastic_moment(share * 2e-3 * thrust);
        let mut world = audited(&span(ramped(0.0, 1.0), nodes, material, Bending::default().with_bow(1e-3)));
        run(&mut world, 1.1);
        beam(&world).plastic_rotation()
    };
    assert!(yielded(1.02) < 1e-6 && yielded(0.9) > 0.1, "{} and {}", yielded(1.02), yielded(0.9));
}

/// A cantilever that is loaded at its tip, over a prop in the middle of an element.
#[test]
fn the_largest_moment_is_found_at_a_contact_between_stations() {
    let (prop, nodes) = (SPAN * 8.5 / 16.0, [root(Support::Fixed), tip().with_force([0.0, -10.0])]);
    let mut builder = span(ramped(0.0, 0.5), nodes, steel(), Bending::default());
    builder.add_terrain([[0.5, -1.0], [prop, 0.0], [1.5, -1.0]]);
    assert_relative_eq!(beam(&at_rest(&builder)).largest_moment(), 10.0 * (SPAN - prop), max_relative = 1e-4);
}

/// Whether peaks break a solid simple span when a ball meets its middle, which is half way between two stations.
fn is_broken_by_ball(material: Material, limit: f64, [mass, speed]: [f64; 2], substeps: u32, seconds: f64) -> bool {
    let mut builder = ModelBuilder::new();
    builder.set_environment(ramped(if speed == 0.0 { GRAVITY } else { 0.0 }, 0.0));
    let ends = [builder.add_node("a", root(Support::Pin)), builder.add_node("b", tip().supported(Support::RollerX))];
    let beam = Member::new(ends, material.with_bending_strength(limit / SECTION.section_modulus()));
    builder.add_member("ab", beam.with_bending(Bending::default().with_elements(3)).with_radius(0.01));
    builder.add_body("ball", Body::solid([Shape::circle([0.5 * SPAN, 0.11], 0.1)], mass).with_velocity([0.0, -speed]));
    let settings = Settings::default().with_peak_breakage(true).with_substeps(substeps);
    let mut world = World::new(&builder.build().unwrap(), settings).unwrap();
    run(&mut world, seconds);
    !world.breakages().is_empty()
}

/// A weight W let go on a light, undamped span presses with up to 2 W. That bends it by W L/2, and its stations by only W L/3.
#[test]
fn peaks_count_what_a_contact_bends_between_stations() {
    let (mass, light) = (50.0, steel().with_density(10.0).with_damping(0.0));
    let breaks = |share: f64| is_broken_by_ball(light, share * mass * GRAVITY * SPAN / 2.0, [mass, 0.0], 100, 0.2);
    assert!(breaks(0.995) && !breaks(1.005));
}

/// A triangle of moment that peaks at M holds M² L/(6 EI), and a ball brings no more than its kinetic energy.
#[test]
fn a_light_blow_between_stations_breaks_nothing_however_short_the_substep() {
    let ball @ [mass, speed] = [0.05, 0.1];
    let most = (3.0 * RIGIDITY * mass * speed * speed / SPAN).sqrt();
    assert!(!is_broken_by_ball(steel(), most, ball, 2000, 0.05));
}

/// Past its load a flagpole leans by 2 asin k, where K(k) = (π/2) √(P/Pcr); that is 98.67° at 1.5 times the load.
#[test]
fn settling_does_not_end_on_a_balance_past_buckling() {
    let lean = |share: f64| {
        let load = share * PI * PI * RIGIDITY / (4.0 * SPAN * SPAN);
        let nodes = [root(Support::Fixed), tip().with_mass(10.0).with_force([-load, 0.0])];
        node(&at_rest(&span(ramped(0.0, 0.0), nodes, steel(), Bending::default())), "b").angle().unwrap().abs()
    };
    assert!(lean(0.95) < 1e-5);
    assert_relative_eq!(lean(1.5).to_degrees(), 98.67, max_relative = 1e-3);
}

/// Two loads P at the thirds of a simple span give an even moment of P L/3 between them.
#[test]
fn a_weightless_span_yields_under_an_even_moment() {
    let sag = |share: f64| {
        let (mut builder, load) = (ModelBuilder::new(), share * PLASTIC_MOMENT);
        builder.set_environment(ramped(0.0, 2.0));
        let loaded = |x: f64| Node::at([x, 0.0]).with_force([0.0, -load]);
        let nodes = [root(Support::Pin), loaded(1.0), loaded(2.0), Node::at([3.0, 0.0]).supported(Support::RollerX)];
        let nodes = ["a", "b", "c", "d"].into_iter().zip(nodes).map(|(id, it)| builder.add_node(id, it.with_mass(1.0)));
        let material = steel().with_density(0.0).with_damping(0.01).with_plastic_moment(PLASTIC_MOMENT);
        for ends in Vec::from_iter(nodes).windows(2) {
            builder.add_member(format!("{ends:?}"), Member::beam([ends[0], ends[1]], material));
        }
        let mut world = audited(&builder);
        run(&mut world, 3.0);
        -node(&world, "b").displacement()[1]
    };
    assert!(sag(0.995) < 2e-3 && sag(1.005) > 0.01, "{} and {}", sag(0.995), sag(1.005));
}

/// Held straight, the heat would give it 13 times its plastic moment at once.
#[test]
fn a_weightless_beam_takes_a_sudden_heat_far_past_yield() {
    let material = steel().with_density(0.0).with_expansion(1e-5).with_plastic_moment(PLASTIC_MOMENT);
    let nodes = [root(Support::Fixed), tip().supported(Support::RollerX).with_mass(1.0)];
    let mut world =
        audited(&span(ramped(0.0, 0.0), nodes, material, Bending::default().with_temperature_gradient(2e3)));
    run(&mut world, 0.1);
    assert!(beam(&world).largest_moment() < 1.001 * PLASTIC_MOMENT && beam(&world).plastic_rotation() > 0.0);
}

#[test]
fn a_weightless_beam_that_can_yield_lies_on_the_ground() {
    let material = steel().with_density(0.0).with_plastic_moment(PLASTIC_MOMENT);
    let nodes = [Node::at([0.0, 0.0]), tip()].map(|node| node.with_mass(0.01));
    let mut builder = span(ramped(9.81, 0.0), nodes, material, Bending::default());
    builder.add_terrain([[-9.0, 0.0], [9.0, 0.0]]);
    let mut world = audited(&builder);
    run(&mut world, 0.1);
    assert_relative_eq!(world.ledger().unwrap().terrain_force[1], 0.02 * 9.81, max_relative = 1e-4);
    assert!(beam(&world).plastic_rotation() < 1e-7);
}
