//! The built-in cases that every contender runs, and the error of each against theory.

use mechanica_reference::pendulum::Pendulum;
use mechanica_reference::{Structure, statics};

use crate::case::model::{Model, Vector};
use crate::case::{Suite, Value};
use crate::expect;

/// Each node's position and velocity.
pub type State = Vec<[Vector; 2]>;

#[derive(Clone, Copy)]
enum Measure {
    /// The worst displacement at rest, over the largest.
    Sag,
    /// The bob's worst distance from its exact path, over the first distance from the middle.
    Path,
    /// The share of the swing's energy that is lost or gained.
    Energy,
}

pub struct PeerCase {
    /// The case's name, without its folder.
    pub name: &'static str,
    pub title: &'static str,
    pub model: Model,
    /// The same masses, stiffnesses and rest lengths that the references use.
    pub structure: Structure,
    measure: Measure,
}

type Failure = Box<dyn std::error::Error>;

pub fn all() -> Result<Vec<PeerCase>, Failure> {
    let heavy = [("load".to_owned(), Value::Number(crate::case::Quantity::bare(40.0)))];
    Ok(vec![
        PeerCase::new("The 15-member truss: sag", "statics/indeterminate-warren", &[], Measure::Sag)?,
        PeerCase::new("The 127-member truss: sag", "statics/warren-127", &[], Measure::Sag)?,
        PeerCase::new("The pendulum: path over 10 s", "motion/pendulum", &[], Measure::Path)?,
        PeerCase::new("The chain with 40 kg: energy after 10 s", "motion/heavy-chain", &heavy, Measure::Energy)?,
    ])
}

impl PeerCase {
    fn new(
        title: &'static str,
        name: &'static str,
        point: &[(String, Value)],
        measure: Measure,
    ) -> Result<Self, Failure> {
        let found = Suite::built_in().files.into_iter().find(|file| file.name == name);
        let case = found.ok_or_else(|| format!("there is no built-in case {name}"))?.load()?;
        let mut model = case.instantiate(point).map_err(|problem| case.source.locate(problem))?.model;
        let structure = expect::structure(&model).map_err(|problem| case.source.locate(problem))?;
        model.run.breakage = false;
        if let Measure::Sag = measure {
            // A peer has no `settle`, so all come to rest by drag, which leaves e⁻²⁰ of the motion after 2 s.
            (model.run.settle, model.run.frames, model.world.drag) = (false, 120, 20.0);
        }
        Ok(Self { name: name.rsplit('/').next().unwrap_or(name), title, model, structure, measure })
    }

    /// The relative error of a run, given its state at the start and after each frame.
    pub fn error(&self, states: &[State]) -> Result<f64, Failure> {
        let distance = |a: Vector, b: Vector| (a[0] - b[0]).hypot(a[1] - b[1]);
        let worst = |errors: &mut dyn Iterator<Item = f64>| errors.max_by(f64::total_cmp).unwrap_or(f64::NAN);
        let built: Vec<_> = self.structure.nodes.iter().map(|node| node.at).collect();
        let at_rest = || -> Result<Vec<Vector>, Failure> {
            let moved = statics::exact(&self.structure)?.displacements;
            Ok(built.iter().zip(moved).map(|(at, by)| [at[0] + by[0], at[1] + by[1]]).collect())
        };
        let frame_rate = self.model.run.frame_rate;
        Ok(match self.measure {
            Measure::Sag => {
                let (rest, last) = (at_rest()?, &states[states.len() - 1]);
                let largest = worst(&mut rest.iter().zip(&built).map(|(&rest, &built)| distance(rest, built)));
                worst(&mut rest.iter().zip(last).map(|(&rest, now)| distance(rest, now[0]))) / largest
            }
            Measure::Path => {
                // The pivot is at the origin, and the bob is the second node.
                let [x, y] = built[1];
                let times: Vec<_> = (0..states.len()).map(|frame| frame as f64 / frame_rate).collect();
                let path = Pendulum::simple(x.hypot(y), self.structure.gravity).motion(x.atan2(-y), 0.0, &times)?;
                worst(&mut path.iter().zip(states).map(|(exact, now)| distance(exact.position, now[1][0]))) / x
            }
            Measure::Energy => {
                let (masses, lengths) = (self.structure.masses()?, self.structure.rest_lengths()?);
                let energy = |state: &State| {
                    let nodes = state.iter().zip(&masses).map(|(&[at, velocity], mass)| {
                        mass * (self.structure.gravity * at[1] + distance(velocity, [0.0; 2]).powi(2) / 2.0)
                    });
                    let members = self.structure.members.iter().zip(&lengths).map(|(member, length)| {
                        let stretch = distance(state[member.nodes[0]][0], state[member.nodes[1]][0]) - length;
                        member.material.youngs_modulus * member.material.area / length * stretch * stretch / 2.0
                    });
                    nodes.chain(members).sum::<f64>()
                };
                // The mean over the last swing, which is 2 s, forgives an integrator whose velocities lag by half a step.
                let swing = &states[states.len() - (2.0 * frame_rate) as usize..];
                let last = swing.iter().map(energy).sum::<f64>() / swing.len() as f64;
                let (first, rest) =
                    (energy(&states[0]), energy(&at_rest()?.iter().map(|&at| [at, [0.0; 2]]).collect()));
                (last - first).abs() / (first - rest)
            }
        })
    }
}
