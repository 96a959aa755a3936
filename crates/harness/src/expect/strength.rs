//! The load at which a weightless structure first breaks.

use mechanica_reference::{FailureMode, statics};

use super::{Record, Reference, Refusal, require, structure};
use crate::case::Dimension;
use crate::case::model::Model;

pub const STRENGTH: Reference = Reference {
    name: "strength",
    formula: "the least of π²EI/L² and σ_crushing A in compression, and σ_tensile A in tension",
    source: "Euler's load for pinned ends and the strengths of the catalogue, with member forces by linear statics",
    solve,
};

fn solve(model: &Model, record: &mut Record) -> Result<(), Refusal> {
    require::bare_structure(model)?;
    require::no_cuts(model)?;
    // With any other load, the forces would not be in proportion to this one.
    require::that(model.world.gravity == 0.0, "`gravity = 0`")?;
    require::no_prestress(model)?;
    let loads: Vec<_> = model.final_forces().into_iter().filter(|force| *force != [0.0; 2]).collect();
    require::that(loads.len() == 1, "a force on exactly one node")?;

    let solution = statics::linear(&structure(model)?)?;
    let weakest = (0..model.members.len()).max_by(|&a, &b| solution.utilization[a].total_cmp(&solution.utilization[b]));
    let limited = weakest.and_then(|member| Some((member, solution.limits[member]?)));
    let Some((member, limit)) = limited.filter(|&(member, _)| solution.utilization[member] > 0.0) else {
        return Err(Refusal::NoAnswer("no loaded member has a limit".into()));
    };
    record.value("load", loads[0][0].hypot(loads[0][1]) / solution.utilization[member], Dimension::FORCE);
    record.word("broken", &model.members[member].id);
    let mode = match limit.mode {
        FailureMode::Crushing => "crushing",
        FailureMode::Buckling => "buckling",
        _ => "tension",
    };
    record.word("break_mode", mode);
    Ok(())
}
