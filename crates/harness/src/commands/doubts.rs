//! Watches a run of `simulate` for all that it warns of.

use super::warnings;
use crate::case::Problem;
use crate::case::model::Model;
use crate::laws::{self, Referee};
use crate::run::{Coarseness, Ending, Settings, Simulation, Solver};
use crate::study::loss::{self, Loss};

pub struct Doubts<'a> {
    model: &'a Model,
    settings: Settings,
    referee: Option<Referee<'a>>,
    loss: Loss,
    /// When the cap on substeps first added an error.
    capped_at: Option<f64>,
    /// For each node, when it was first jammed.
    jammed_at: Vec<Option<f64>>,
    /// For each member, the worst so far; at rest, if the run settles.
    coarseness: Vec<Coarseness>,
}

impl<'a> Doubts<'a> {
    pub fn new(model: &'a Model, settings: Settings) -> Self {
        let referee = laws::apply_to(settings).then(|| Referee::new(model));
        let (jammed_at, coarseness) = (vec![None; model.nodes.len()], vec![Coarseness::default(); model.members.len()]);
        Self { model, settings, referee, loss: Loss::default(), capped_at: None, jammed_at, coarseness }
    }

    /// Takes the start, and then every frame.
    pub fn observe(&mut self, simulation: &Simulation) {
        self.referee.iter_mut().for_each(|referee| referee.observe(simulation));
        let (ledger, time) = (simulation.ledger(), simulation.frame() as f64 / self.model.run.frame_rate);
        self.loss.observe(&ledger);
        self.capped_at = self.capped_at.or((ledger.shortfall > 0.0).then_some(time));
        for (node, first) in self.jammed_at.iter_mut().enumerate() {
            *first = first.or(simulation.is_jammed(node).then_some(time));
        }
        for (member, ..) in self.model.beams() {
            let now = simulation.coarseness(member);
            if self.model.run.settle || now.ratio > self.coarseness[member].ratio {
                self.coarseness[member] = now;
            }
        }
    }

    /// At most one of each kind. That of lost energy takes further runs.
    pub fn warnings(self, end: &Simulation) -> Vec<Problem> {
        let model = self.model;
        let sunk = self.referee.as_ref().and_then(Referee::sunk);
        let mut all = Vec::from_iter(self.referee.and_then(Referee::finish).as_ref().map(warnings::breach));
        all.extend(warnings::built_overlap(model));
        all.extend(sunk.map(|(solid, frame)| warnings::sunk(model, solid, frame)));
        all.extend(crate::run::breaks_before_yielding(model));
        if let [worst, others @ ..] = &end.unseen_overloads()[..] {
            all.push(warnings::unseen_overload(model, worst, others.len()));
        }
        let jams = Vec::from_iter(self.jammed_at.iter().enumerate().filter_map(|(node, &time)| Some((node, time?))));
        let first = jams.iter().min_by(|a, b| a.1.total_cmp(&b.1));
        all.extend(first.map(|&(node, time)| warnings::jam(model, node, time, jams.len() - 1)));
        let coarse = || self.coarseness.iter().enumerate().filter(|(_, it)| it.ratio > 1.0);
        let worst = coarse().max_by(|a, b| a.1.ratio.total_cmp(&b.1.ratio)).filter(|_| end.ending().fault().is_none());
        all.extend(match self.settings.solver {
            Solver::Direct => {
                worst.map(|(member, &worst)| warnings::coarse(model, member, worst, coarse().count() - 1))
            }
            _ => model.beams().next().map(|_| warnings::soft_beams()),
        });
        let shortfall = end.ledger().shortfall;
        let short_at = self.capped_at.filter(|_| shortfall > 1.0);
        all.extend(short_at.map(|time| warnings::shortfall(model, time, shortfall)));
        // Settling is meant to lose the energy, and a run that stopped has an error of its own.
        if *end.ending() == Ending::Finished && self.loss.is_notable() && short_at.is_none() {
            let search = || loss::enough_substeps(model, self.settings, self.loss);
            all.push(warnings::loss(self.loss, end.accuracy().is_none().then(search)));
        }
        all
    }
}
