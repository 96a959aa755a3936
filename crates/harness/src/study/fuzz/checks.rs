//! The checks of a random model. Each tolerance follows from the method's error and from the model as the reference
//! sees it. None comes from a run of the engine.

use mechanica_reference::{Structure, statics};

use super::dice::short;
use super::shape::HIGHEST_BUMP;
use super::sketch::{Setting, Sketch};
use super::violent::checks::mass_and_root_of_energy;
use crate::case::model::Model;

/// The factor by which an estimate of an error's order may be short.
pub const MARGIN: f64 = 10.0;
/// How far `settle` may stop from rest, as a share of the largest displacement.
const REST: f64 = 1e-9;
/// How far a rigid constraint may give way, as a share of a member's length.
const GIVE: f64 = 1e-9;
/// How deep anything may be in the ground, m.
const DEEPEST: f64 = 1e-5;
/// How deep a solid part may be in another or in the ground, m. The engine accepts half of this in a moving crowd.
const DEEPEST_OVERLAP: f64 = 1e-4;
/// A light link could in theory whip fast enough to excuse any energy, so the share above the start is capped.
pub const MOST_GAINED: f64 = 1e-3;
/// The shift, in m at size 1.
const SHIFT: f64 = 100.0;
/// A power of four changes no digit of a product or a square root, so any difference is a hidden threshold.
pub const SCALES: [(&str, &str); 2] = [("up", "4^12"), ("down", "4^-12")];

/// Three times the masses, stiffnesses and loads give the same motion, with other round-off. If that alone grows to this
/// share of an invariant's tolerance, about ten times what rigid rows give way, then the motion amplifies it.
const CHAOTIC: f64 = 1e-5;

#[derive(Clone)]
pub struct Check {
    /// What the study counts it as.
    pub kind: &'static str,
    /// Its table in the case file.
    pub text: String,
    /// A check that fails only if the motion is so chaotic that this one says nothing.
    pub control: Option<String>,
}

fn table(name: &str, keys: &str) -> String {
    format!("\n[[checks]]\nname = {:?}\n{keys}\n", name.trim_end())
}

pub struct Checks(pub Vec<Check>);

impl Checks {
    fn add(&mut self, kind: &'static str, detail: &str, keys: &str) {
        self.0.push(Check { kind, text: table(&format!("{kind} {detail}"), keys), control: None });
    }

    pub fn near(&mut self, kind: &'static str, detail: &str, keys: &str, tolerance: f64) {
        self.add(kind, detail, &format!("{keys}\ntolerance = {:e}", short(tolerance)));
    }

    /// Compares `measure` with the run of a model that should behave alike. `mirrored` replaces it for the mirror.
    pub fn invariants(&mut self, sketch: &Sketch, [measure, mirrored]: [&str; 2], tolerance: impl Fn(f64) -> f64) {
        let shift = SHIFT * sketch.size;
        // The seed 1 happens to leave up to three bodies in their order.
        let order = if sketch.thrown.is_empty() { 1 } else { 2 };
        let variants = [
            ("mirror", mirrored, "mirror = true".to_owned(), tolerance(0.0)),
            ("shift", measure, format!("shift = {shift}"), tolerance(shift)),
            ("order", measure, format!("order = {order}"), tolerance(0.0)),
        ];
        for (kind, measure, variant, tolerance) in variants {
            self.near(kind, "", &format!("{measure}\nagainst = {{ {variant} }}"), tolerance);
            let runs = format!("set = {{ {variant} }}\nagainst = {{ {variant}, scale = 3 }}");
            let keys =
                |runs: &str| format!("measure = \"displacements\"\n{runs}\ntolerance = {:e}", CHAOTIC * tolerance);
            if let (Some(check), true) = (self.0.last_mut(), sketch.has_impacts) {
                // Round-off may have tipped either of the two runs.
                check.control =
                    Some(table("chaos", &keys(&runs)) + &table("plain chaos", &keys("against = { scale = 3 }")));
            }
        }
        SCALES.into_iter().for_each(|scale| self.scale(scale));
    }

    pub fn scale(&mut self, (detail, scale): (&str, &str)) {
        self.near("scale", detail, &format!("measure = \"displacements\"\nagainst = {{ scale = {scale:?} }}"), 0.0);
    }

    pub fn no_sinking(&mut self, sketch: &Sketch, model: &Model) {
        // `heights` would take in the centres of bodies, which may lie outside their shapes. The laws watch the nodes.
        if model.has_solids() {
            return self.add(
                "overlap",
                "",
                &format!("measure = \"overlap\"\ntake = \"max\"\nat_most = {DEEPEST_OVERLAP:e}"),
            );
        }
        if sketch.setting != Setting::Dropped {
            return;
        }
        let lowest = |radius: f64| format!("take = \"min\"\nat_least = \"{radius} - {DEEPEST:e}\"");
        self.add("sinking", "", &format!("measure = \"heights\"\n{}", lowest(model.world.hub_radius)));
        for node in sketch.nodes.iter().filter(|node| node.radius > 0.0) {
            self.add("sinking", &node.id, &format!("measure = \"{}.height\"\n{}", node.id, lowest(node.radius)));
        }
    }
}

/// Adds the parameters that the invariants vary.
pub fn parameters(sketch: &mut Sketch) {
    sketch.write("parameters", "mirror = false\nshift = 0\norder = 0\nscale = 1".into());
    sketch.write("transform", "mirror = \"$mirror\"\nshift = [\"shift\", \"shift\"]\nshuffle = \"order\"".into());
}

/// The checks, or none for a truss that has no single state of rest to compare.
pub fn checks(sketch: &Sketch, model: &Model, structure: &Structure) -> Option<Vec<Check>> {
    let mut checks = Checks(Vec::new());
    match sketch.setting {
        Setting::Standing => at_rest(&mut checks, sketch, model, structure)?,
        _ => in_motion(&mut checks, sketch, model, structure)?,
    }
    Some(checks.0)
}

fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(f64::abs).fold(0.0, f64::max)
}

fn stiffnesses(structure: &Structure) -> Option<Vec<f64>> {
    let members = structure.members.iter().zip(structure.rest_lengths().ok()?);
    Some(members.map(|(member, length)| member.material.youngs_modulus * member.material.area / length).collect())
}

fn at_rest(checks: &mut Checks, sketch: &Sketch, model: &Model, structure: &Structure) -> Option<()> {
    let linear = statics::linear(structure).ok()?;
    let moved = largest(linear.displacements.iter().flatten().copied());
    // Further than this it might snap through, and rest in either of two places.
    if moved > 2e-3 * sketch.size {
        return None;
    }
    // A node that only unloaded cables hold may rest anywhere within their play.
    let carried = largest(linear.forces.iter().chain(linear.reactions.iter().flatten()).copied());
    let (mut taut, mut forces) = (structure.clone(), linear.forces.iter());
    taut.members.retain(|member| forces.next() > Some(&(1e-6 * carried)) || !member.material.cable);
    statics::linear(&taut).ok()?;

    let extent = largest(sketch.nodes.iter().map(|node| node.reach));
    let round_off = |shift: f64| 4.0 * f64::EPSILON * (extent + shift);
    let position = MARGIN * (REST * moved + round_off(0.0));
    // A member's force is its stiffness times a difference of positions, and a reaction is a sum of those.
    let stiffness: f64 = stiffnesses(structure)?.iter().sum();
    let force = |shift| MARGIN * (REST * carried + stiffness * round_off(shift));
    for (set, tolerance) in [("displacements", position), ("forces", force(0.0)), ("reactions", force(0.0))] {
        checks.near(set, "", &format!("measure = {set:?}\nreference = \"exact-statics\""), tolerance);
    }
    let loads = structure.loads().ok()?;
    for (axis, field) in ["rx", "ry"].into_iter().enumerate() {
        let supports = model.nodes.iter().filter(|node| node.support.is_some());
        let sum = Vec::from_iter(supports.map(|node| format!("{}.{field}", node.id))).join(" + ");
        let load: f64 = loads.iter().map(|load| load[axis]).sum();
        checks.near("equilibrium", field, &format!("measure = {sum:?}\nexpect = {:?}", 0.0 - load), force(0.0));
    }
    checks.invariants(sketch, ["measure = \"forces\""; 2], |shift| force(0.0) + force(shift));
    Some(())
}

/// Bounds on a motion, from the energy that it can have.
struct Motion {
    mass: f64,
    /// The kinetic energy at the start, all that falling can add, and all that the drives can, J.
    energy: f64,
    /// The speed of the whole mass with that energy, m/s.
    speed: f64,
    /// The angle ωh by which the fastest member could turn in a substep.
    turn: f64,
    step: f64,
    steps: f64,
    /// The relative round-off of one solve: ε times the largest ratio of stiffness to inertia.
    round_off: f64,
}

impl Motion {
    fn of(sketch: &Sketch, model: &Model, structure: &Structure) -> Option<Self> {
        let own = structure.masses().ok()?;
        let masses = Vec::from_iter(own.iter().zip(&sketch.nodes).map(|(mass, node)| mass + node.carried));
        let (run, mass) = (&model.run, masses.iter().sum::<f64>());
        let weighted = |value: &dyn Fn(usize) -> f64| (0..masses.len()).map(|i| masses[i] * value(i)).sum::<f64>();
        let fall = |i: usize| match sketch.setting {
            Setting::Dropped => sketch.nodes[i].at[1] + HIGHEST_BUMP,
            _ => sketch.nodes[i].at[1] + sketch.nodes[i].reach,
        };
        let kinetic = weighted(&|i| model.nodes[i].velocity.iter().map(|part| part * part / 2.0).sum());
        let energy =
            kinetic + model.world.gravity * weighted(&fall) + sketch.power * run.frames as f64 / run.frame_rate;
        // The ground under solids may go on down, so their fall is bounded by its time.
        let (mass, energy) = match model.has_solids() {
            true => mass_and_root_of_energy(sketch, model, structure).map(|(mass, root)| (mass, root * root))?,
            false => (mass, energy),
        };

        // Whatever turns has at least this inertia: a member's two ends alone, or a rigid frame about its centre.
        let pair = |[a, b]: [usize; 2]| masses[a] * masses[b] * model.distance([a, b]).powi(2);
        let inertia = if sketch.is_linkage {
            let members = sketch.links.iter().map(|link| link.nodes);
            members.map(|[a, b]| pair([a, b]) / (masses[a] + masses[b])).fold(f64::INFINITY, f64::min)
        } else {
            (0..masses.len()).flat_map(|a| (0..a).map(move |b| [a, b])).map(pair).sum::<f64>() / mass
        };
        let inertia = if sketch.is_linkage { inertia.min(sketch.least_inertia) } else { inertia };
        let step = 1.0 / (run.frame_rate * run.substeps as f64);
        let lightest = masses.iter().copied().fold(f64::INFINITY, f64::min);
        let members = 1.0 + largest(stiffnesses(structure)?) * step * (step + 1e-3) / lightest;
        // A rigid row is a million times as stiff as what it acts on, and a body's tie to a node 1e8 times.
        let rigid = if sketch.has_rigid_rows { 1e6 } else { 1.0 };
        let is_tied = model.bodies.iter().any(|body| !body.shapes.is_empty() && !body.nodes.is_empty());
        let ties = if is_tied { 1e8 } else { 0.0 };
        Some(Self {
            energy,
            speed: (2.0 * energy / mass).sqrt(),
            turn: (2.0 * energy / inertia).sqrt() * step,
            step,
            steps: (run.frames * run.substeps) as f64,
            round_off: f64::EPSILON * (members * rigid).max(ties),
            mass,
        })
    }
}

fn in_motion(checks: &mut Checks, sketch: &Sketch, model: &Model, structure: &Structure) -> Option<()> {
    let motion = Motion::of(sketch, model, structure).filter(|motion| motion.energy > 0.0)?;
    let across =
        sketch.shapes.iter().flat_map(|it| it.corners.iter().map(|&[x, y]| 2.0 * (libm::hypot(x, y) + it.radius)));
    let extent = largest(sketch.nodes.iter().map(|node| node.reach).chain(across));

    // BDF2's error in the energy of a turning member is of the order of (ωh)².
    let error = MARGIN * (motion.turn.powi(2) + motion.round_off + motion.steps * f64::EPSILON);
    let driven = if sketch.power > 0.0 { format!(" - {:?} W * t", sketch.power) } else { String::new() };
    let gained = |take| format!("measure = \"energy - start.energy{driven}\"\ntake = \"{take}\"\nexpect = 0");
    checks.near("highest energy", "", &gained("max"), motion.energy * error.min(MOST_GAINED));
    if !sketch.hides_energy {
        checks.near("energy regained", "", &gained("rise"), motion.energy * error);
    }
    if sketch.setting == Setting::Floating {
        momenta(checks, sketch, &motion, extent);
    }
    checks.no_sinking(sketch, model);

    let travel = motion.speed * motion.step;
    let difference = |shift: f64| {
        // An error in each of n steps acts on the velocity, so at random they add up to n^1.5 times one.
        let give = if sketch.has_rigid_rows { GIVE * extent } else { 0.0 };
        let drift = (f64::EPSILON * (extent + shift) + motion.round_off * travel) * motion.steps.powf(1.5);
        // An impact is placed only to a substep, so two runs that differ at all may differ by a substep's travel.
        if sketch.has_impacts { travel } else { (MARGIN * (drift + give)).min(travel) }
    };
    let last = sketch.thrown.last().map(|body| &body.id).or(sketch.nodes.last().map(|node| &node.id))?;
    let mirrored = format!("measure = \"{last}.dy - {last}.dx\"\nexpect = \"{last}.dy + {last}.dx\"");
    checks.invariants(sketch, ["measure = \"displacements\"", &mirrored], difference);
    Some(())
}

/// A model that nothing touches keeps its momentum and its angular momentum, whatever its drives do.
fn momenta(checks: &mut Checks, sketch: &Sketch, motion: &Motion, extent: f64) {
    let steady = |measure: &str| format!("measure = {measure:?}\ntake = \"range\"\nexpect = 0");
    // Internal forces cancel in every step, which leaves round-off.
    let momentum = motion.mass * motion.speed;
    let lost = MARGIN * (motion.round_off + motion.steps * f64::EPSILON);
    for axis in ["x", "y"] {
        checks.near("momentum", axis, &steady(&format!("momentum_{axis}")), lost * momentum);
    }
    // The error is (ωh)², and ωh where impacts make the steps first-order.
    let error = if sketch.has_impacts { motion.turn } else { motion.turn.powi(2) };
    let path = motion.speed * motion.step * motion.steps;
    checks.near(
        "angular momentum",
        "",
        &steady("angular_momentum"),
        momentum * (error * extent + lost * (extent + path)),
    );
}
