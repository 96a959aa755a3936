//! What references ask of a model. Each error finishes the sentence "this reference does not describe the model:".

use crate::case::model::{Action, Model, Support};
use crate::case::{Problem, Span};

pub fn that(holds: bool, need: &str) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::new(format!("it needs {need}"))) }
}

/// Refuses the first of `places`.
pub fn none(places: impl IntoIterator<Item = Span>, what: &str) -> Result<(), Problem> {
    places.into_iter().next().map_or(Ok(()), |span| Err(Problem::at(span, format!("it knows nothing of {what}"))))
}

pub fn no_machines(model: &Model) -> Result<(), Problem> {
    none(model.wheels.iter().map(|part| part.span), "wheels")?;
    none(model.servos.iter().map(|part| part.span), "servos")?;
    none(model.actuators.iter().map(|part| part.span), "actuators")?;
    none(model.rigid_joints.iter().map(|part| part.span), "rigid joints")
}

/// Only nodes and members, touching nothing.
pub fn bare_structure(model: &Model) -> Result<(), Problem> {
    no_machines(model)?;
    none(model.terrain.iter().map(|line| line.span), "terrain")
}

pub fn no_cuts(model: &Model) -> Result<(), Problem> {
    let cuts = model.events.iter().filter(|event| matches!(event.action, Action::Cut { .. }));
    none(cuts.map(|event| event.span), "members that are cut")
}

/// Loads that are whole from the first frame, and never change.
pub fn steady_loads(model: &Model) -> Result<(), Problem> {
    that(model.world.gravity_ramp == 0.0, "`gravity_ramp = 0`")?;
    that(!model.run.settle, "a run without `settle`")?;
    let changes = model.events.iter().filter(|event| matches!(event.action, Action::Force { .. }));
    none(changes.map(|event| event.span), "forces that change")
}

pub fn no_forces(model: &Model) -> Result<(), Problem> {
    let loaded =
        model.nodes.iter().zip(model.final_forces()).filter(|(node, last)| [node.force, *last] != [[0.0; 2]; 2]);
    none(loaded.map(|(node, _)| node.span), "forces on nodes")
}

pub fn no_supports(model: &Model) -> Result<(), Problem> {
    none(model.nodes.iter().filter(|node| node.support.is_some()).map(|node| node.span), "supports")
}

pub fn no_prestress(model: &Model) -> Result<(), Problem> {
    none(model.members.iter().filter(|member| member.rest_length.is_some()).map(|member| member.span), "prestress")
}

/// The indices of the pin and of the other node, in a model that has only those and a member between them.
pub fn one_member_on_a_pin(model: &Model) -> Result<[usize; 2], Problem> {
    bare_structure(model)?;
    let pins: Vec<_> = model.nodes.iter().map(|node| node.support == Some(Support::Pin)).collect();
    match (&pins[..], model.members.len()) {
        ([true, false], 1) => Ok([0, 1]),
        ([false, true], 1) => Ok([1, 0]),
        _ => Err(Problem::new("it needs just a pin, one member and one node that moves")),
    }
}
