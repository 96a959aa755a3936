//! The ledger, and breakage by peaks.

use crate::scenes::{GRAVITY, add_cart, add_strip, bar, pin, run, settings, thrown, weightless};
use approx::assert_relative_eq;
use mechanica_engine::{Material, Member, MemberId, Model, ModelBuilder, Node, Settings, Wheel, World};

fn with_ledger(model: &Model, change: impl FnOnce(&mut Settings)) -> World {
    let mut chosen = settings(change);
    chosen.ledger = true;
    World::new(model, chosen).unwrap()
}

/// A cart drives into a wall while a frame is hurled at the ground beside it.
fn crash() -> Model {
    let mut builder = ModelBuilder::new();
    builder.add_terrain([[-3.0, 0.0], [0.4, 0.0], [0.4, 1.0]]);
    add_cart(&mut builder);
    let corners = [[-2.0, 0.3], [-1.8, 0.35], [-1.9, 0.5]];
    let nodes = corners.map(|at| builder.add_node(format!("{at:?}"), thrown(at, [1.0, -9.0], 0.1)));
    add_strip(&mut builder, &nodes, Material::pine());
    builder.build().unwrap()
}

#[test]
fn keeping_the_ledger_changes_no_bit_of_the_motion() {
    let model = crash();
    let (mut plain, mut kept) = (World::new(&model, Settings::default()).unwrap(), with_ledger(&model, |_| {}));
    run(&mut plain, 1.0);
    run(&mut kept, 1.0);
    assert_eq!(plain.state_hash(), kept.state_hash());
    assert!(plain.ledger().is_none() && kept.ledger().unwrap().dissipated > 10.0);
}

#[test]
fn the_mean_forces_of_every_frame_add_up_to_the_change_in_momentum_at_any_step() {
    for substeps in [1, 3, 20] {
        let mut builder = ModelBuilder::new();
        builder.add_terrain([[-9.0, 3.0], [0.0, 0.0], [9.0, 1.0]]);
        let corners = [([0.0, 1.0], 1.0), ([0.3, 1.1], 20.0), ([0.1, 1.4], 0.1)];
        let nodes = corners.map(|(at, mass)| builder.add_node(format!("{mass}"), thrown(at, [-4.0, -12.0], mass)));
        add_strip(&mut builder, &nodes, bar(1e7));
        let mut world = with_ledger(&builder.build().unwrap(), |settings| settings.substeps = substeps);
        let momentum = |world: &World, axis: usize| -> f64 {
            nodes.iter().zip(corners).map(|(&node, (_, mass))| mass * world.velocity(node)[axis]).sum()
        };
        for _ in 0..60 {
            let before = [0, 1].map(|axis| momentum(&world, axis));
            world.step().unwrap();
            let ledger = world.ledger().unwrap();
            for axis in [0, 1] {
                let impulse = (ledger.load_force[axis] + ledger.terrain_force[axis]) / 60.0;
                // Of a momentum of 250 N·s.
                assert!((momentum(&world, axis) - before[axis] - impulse).abs() < 1e-6, "at {substeps} substeps");
            }
            assert!(ledger.residual <= 1.0 && ledger.friction_excess < 1e-6);
        }
    }
}

#[test]
fn a_push_on_a_sliding_block_is_work_and_its_friction_is_dissipated() {
    let mut builder = ModelBuilder::new();
    builder.add_terrain([[-1.0, 0.0], [99.0, 0.0]]);
    let mut block = thrown([0.0, 0.0], [1.0, 0.0], 2.0);
    block.force = [10.0, 0.0];
    let block = builder.add_node("block", block);
    let mut world = with_ledger(&builder.build().unwrap(), |_| {});
    run(&mut world, 1.0);
    let friction = 0.4 * 2.0 * GRAVITY;
    let (distance, ledger) = (1.0 + 0.5 * (10.0 - friction) / 2.0, world.ledger().unwrap());
    assert_relative_eq!(ledger.work, 10.0 * distance, max_relative = 1e-6);
    assert_relative_eq!(ledger.dissipated, friction * distance, max_relative = 1e-6);
    assert_relative_eq!(world.friction_force(block), friction, max_relative = 1e-6);
    assert_eq!((ledger.solves, ledger.retries), (20, 0));
}

/// 1 kg on an undamped rod rings once in each frame, so its mean force is zero. The peak, v√(km), is twice its strength.
fn ringing_rod() -> (Model, MemberId) {
    let (mut builder, frequency) = (weightless(), 60.0 * std::f64::consts::TAU);
    let mut material = bar(frequency * frequency);
    (material.damping, material.tensile_strength) = (0.0, Some(0.5 * frequency));
    let ends = [builder.add_node("top", pin([0.0, 0.0])), builder.add_node("end", thrown([1.0, 0.0], [1.0, 0.0], 1.0))];
    let rod = builder.add_member("rod", Member::new(ends, material));
    (builder.build().unwrap(), rod)
}

#[test]
fn a_peak_that_the_mean_hides_is_reported() {
    let mut world = with_ledger(&ringing_rod().0, |settings| settings.substeps = 400);
    run(&mut world, 0.05);
    assert!(world.breakages().is_empty());
    let [overload] = world.unseen_overloads() else { panic!("{:?}", world.unseen_overloads()) };
    assert_relative_eq!(overload.load / overload.limit, 2.0, max_relative = 1e-3);
}

#[test]
fn a_peak_breaks_the_member_in_the_substep_in_which_it_passes_the_limit() {
    let (model, rod) = ringing_rod();
    let mut world = with_ledger(&model, |settings| (settings.substeps, settings.peak_breakage) = (400, true));
    world.step().unwrap();
    assert!(world.is_member_broken(rod) && world.unseen_overloads().is_empty());
    // sin ωt = ½ after a twelfth of the period.
    let late = (world.breakages()[0].time - 1.0 / 720.0) * 60.0 * 400.0;
    assert!((0.0..2.0).contains(&late), "{late} substeps late");
}

#[test]
fn a_node_is_jammed_in_a_groove_and_not_on_a_floor() {
    for (bottom, is_jammed) in [(-1.0, true), (0.0, false)] {
        let mut builder = ModelBuilder::new();
        builder.add_terrain([[-0.2, 0.0], [0.0, bottom], [0.2, 0.0]]);
        let hub = builder.add_node("hub", Node::at([0.0, 0.2]));
        builder.add_wheel("wheel", Wheel::new(hub, 0.1, 1.0));
        let mut world = with_ledger(&builder.build().unwrap(), |_| {});
        run(&mut world, 1.0);
        assert_eq!(world.is_jammed(hub), is_jammed);
    }
}
