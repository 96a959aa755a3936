//! Work that spans many runs or many reports.

pub mod accuracy;
pub mod compare;
pub mod converge;
pub mod coverage;
pub mod fuzz;
pub mod library;
pub mod loss;
pub mod nearby;
pub mod no_worse;
pub mod scoreboard;
pub mod sensitivity;
pub mod shard;
pub mod showcase;

#[cfg(test)]
use crate::{case::model::Model, judge::Engine, run};

/// The engine, given each model with a change that the reference never sees.
#[cfg(test)]
fn altered<'a>(change: impl Fn(&mut Model) + Sync + 'a) -> Box<Engine<'a>> {
    Box::new(move |model, settings, keep| {
        let mut model = model.clone();
        change(&mut model);
        run::run(&model, settings, keep)
    })
}
