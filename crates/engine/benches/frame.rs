//! A frame of the 127-member truss in each solver, an edit, and the stages of a `direct` substep.
//!
//! `cargo bench -p mechanica-engine --features stage-benchmarks` runs all; without the feature, not the stages.

use criterion::Criterion;
use mechanica_engine::{Edit, Material, Member, Model, ModelBuilder, Node, Settings, Solver, Support, World};

/// A Warren truss with 1 kg at mid-span. Without its roller, it swings from its pin.
fn warren(bays: u8, has_roller: bool) -> Model {
    let mut builder = ModelBuilder::new();
    let nodes = (0..=2 * bays).map(|index| {
        let mut node = Node::at([0.025 * f64::from(index), 0.05 * f64::from(index % 2)]).with_mass(2e-3);
        match index {
            0 => node.support = Some(Support::Pin),
            _ if index == bays => node.mass += 1.0,
            _ if index == 2 * bays && has_roller => node.support = Some(Support::RollerX),
            _ => {}
        }
        builder.add_node(format!("node {index}"), node)
    });
    let nodes: Vec<_> = nodes.collect();
    for (&near, &far) in [1, 2].into_iter().flat_map(|step| nodes.iter().zip(&nodes[step..])) {
        builder.add_member(format!("{near:?} to {far:?}"), Member::new([near, far], Material::balsa()));
    }
    builder.build().expect("the truss is valid")
}

fn frames(criterion: &mut Criterion) {
    for (scene, model) in [("loaded", warren(32, true)), ("swinging", warren(32, false))] {
        for solver in [Solver::Direct, Solver::Classic, Solver::GaussSeidel] {
            let mut settings = Settings::default();
            (settings.solver, settings.breakage) = (solver, false);
            let mut world = World::new(&model, settings).expect("the settings are valid");
            criterion.bench_function(&format!("frame/{scene}/{solver:?}"), |bencher| {
                bencher.iter(|| world.step().expect("the truss is stable"));
            });
        }
    }
}

/// Replaces one member of a running truss of 399.
fn edit(criterion: &mut Criterion) {
    let mut world = World::new(&warren(100, true), Settings::default()).expect("the settings are valid");
    world.step().expect("the truss is stable");
    criterion.bench_function("edit/399 members", |bencher| {
        bencher.iter(|| {
            let replace = |edit: &mut Edit| {
                let last = edit.world().members().next_back().expect("the truss has members");
                edit.remove(last.id());
                edit.add_member(last.name(), *last.definition())
            };
            world.edit(replace).expect("the edit is valid")
        });
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    frames(&mut criterion);
    edit(&mut criterion);
    #[cfg(feature = "stage-benchmarks")]
    for (name, mut stage) in mechanica_engine::stages(&warren(32, true)).expect("the truss is valid") {
        criterion.bench_function(&format!("stage/{name}"), |bencher| bencher.iter(&mut stage));
    }
    criterion.final_summary();
}
