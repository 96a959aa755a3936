//! What a user is told of a run that went to its end, but whose numbers may mislead.

use crate::case::model::Model;
use crate::case::solid::Solid;
use crate::case::{Problem, limits};
use crate::laws::built_overlaps;
use crate::results::Breach;
use crate::results::text::{counted, digits, percent, printable, quantity};
use crate::run::{Breakage, Coarseness, Strain};
use crate::study::loss::{Enough, Loss, NOTABLE};

fn at_part(model: &Model, id: &str, message: String) -> Problem {
    Problem { span: model.span_of(id), ..Problem::new(message) }
}

fn and_more(others: usize, noun: &str) -> String {
    if others == 0 { String::new() } else { format!(" (and so for {})", counted(others, &format!("other {noun}"))) }
}

/// `peak` is the worst, and `others` the number of other parts that had one.
pub fn unseen_overload(model: &Model, peak: &Breakage, others: usize) -> Problem {
    let (id, time, ratio) = (&peak.id, digits(peak.time, 4), digits(peak.overload(), 3));
    let message = format!(
        "at t = {time} s the peak load on `{id}` was {ratio} times its {} limit, but it did not break, as no frame's \
         mean reached that{}",
        peak.mode.name(),
        and_more(others, "part")
    );
    at_part(model, id, message).help("to judge each substep's force, write breakage = \"peak\" under [run]")
}

/// `node` was the first, at `time`.
pub fn jam(model: &Model, node: usize, time: f64, others: usize) -> Problem {
    let (id, time, more) = (&model.nodes[node].id, digits(time, 4), and_more(others, "node"));
    let message = format!(
        "at t = {time} s friction jammed `{id}` between two surfaces, so its normal force is indeterminate{more}"
    );
    at_part(model, id, message).help(format!("`{id}.normal` is the force that needs the least friction"))
}

pub fn sunk(model: &Model, solid: Solid, frame: usize) -> Problem {
    let (id, time) = (solid.id(model), digits(frame as f64 / model.run.frame_rate, 4));
    let message =
        format!("at t = {time} s `{id}` has sunk through the ground, since it was built into it on a support");
    at_part(model, id, message).help("to have it land, build it clear of the ground")
}

/// `member` was the worst, and `others` the number of other beams whose elements were too long.
pub fn coarse(model: &Model, member: usize, Coarseness { cause, ratio }: Coarseness, others: usize) -> Problem {
    // Shorter elements find a sharper peak of curvature, and the errors of several add up.
    const MARGIN: f64 = 2.0;
    let (id, elements) = (&model.members[member].id, model.elements(&model.members[member]));
    let cause = match cause {
        Strain::Bend => "bent too sharply",
        Strain::Compression => "was pushed too hard",
        Strain::Tension => "was pulled too hard",
    };
    let (has, more) = (counted(elements, "element"), and_more(others, "beam"));
    let advice = match (MARGIN * ratio * elements as f64).ceil() as usize {
        enough @ ..=limits::BEAM_ELEMENTS => format!("give it elements = {enough}"),
        _ => "split it into shorter beams, or use a chain of bars if its bending does not matter".into(),
    };
    at_part(model, id, format!("`{id}` {cause} for {has} to give its shape within 0.1 %{more}")).help(advice)
}

pub fn soft_beams() -> Problem {
    Problem::new("`gauss-seidel` can leave beams far too soft, and the softer the more elements they have")
        .help("use --solver direct, or fewer `elements` and more substeps")
}

/// Of the deepest overlap that solid parts are built with.
pub fn built_overlap(model: &Model) -> Option<Problem> {
    let overlaps = built_overlaps(model);
    let (pair, depth) = overlaps.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let ([other, id], depth) = (pair.map(|solid| solid.id(model)), quantity(*depth, "m", 3));
    let more = and_more(overlaps.len() - 1, "pair");
    let message = format!("`{id}` starts {depth} inside `{other}`, and is not pushed out{more}");
    Some(at_part(model, id, message).help("move them apart, or give their places more digits"))
}

/// The cap first ruled at `time`.
pub fn shortfall(model: &Model, time: f64, shortfall: f64) -> Problem {
    let (cap, advice) = match model.run.most_substeps {
        Some(most) => (format!("most_substeps = {most}"), "raise `most_substeps`, or ask for a coarser `accuracy`"),
        None => ("the limit on substeps".into(), "ask for a coarser `accuracy`"),
    };
    let (time, times) = (digits(time, 4), digits(shortfall, 2));
    let message = format!(
        "from t = {time} s, {cap} cost accuracy: by a rough estimate, the error is {times} times what was asked"
    );
    Problem::new(message).help(advice)
}

/// There is no number of substeps to advise if the engine chose them.
pub fn loss(loss: Loss, enough: Option<Enough>) -> Problem {
    let (verb, size) = (if loss.error < 0.0 { "lost" } else { "made" }, quantity(loss.error.abs(), "J", 3));
    let (share, limit) = (percent(loss.share(), 2), percent(NOTABLE, 1));
    let advice = match enough {
        None => "`accuracy` is of positions, and lets a smaller vibration die out; a finer one keeps more".into(),
        Some(Enough::Tried(substeps, share)) => {
            format!("--substeps {substeps} would do: a run with that is off by {}", percent(share, 2))
        }
        Some(Enough::Estimated(substeps)) => {
            format!(
                "about --substeps {substeps} would bring it under {limit}; that is an estimate, too long a run to try"
            )
        }
        Some(Enough::Unknown) => format!("no number of substeps was found that brings it under {limit}"),
    };
    Problem::new(format!("the time step itself {verb} {share} of the energy in play ({size})")).help(advice)
}

pub fn breach(breach: &Breach) -> Problem {
    Problem::new(printable(&breach.to_string()))
        .help("this is a fault of the engine, so do not trust the trace from then on; more substeps may avoid it")
}
