//! A checked model: plain data in SI, with generators expanded and the transform and build tolerance applied.
//!
//! Parts refer to each other by index. A catalogue part appears by name, and a `None` stands for the catalogue's or
//! the default value, so that the engine and the reference each look up their own constants.

use super::Span;
pub use super::bodies::{Body, Hinge, HingeMotor, RayWheel};
use super::drivetrain::{Drivetrain, Driving};
use super::parts::Part;

pub type Vector = [f64; 2];

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub world: World,
    pub run: RunPlan,
    pub materials: Vec<Material>,
    pub nodes: Vec<Node>,
    pub members: Vec<Member>,
    pub terrain: Vec<Terrain>,
    /// What each [`Action::Terrain`] puts in its place.
    pub later_terrain: Vec<Vec<Terrain>>,
    pub bodies: Vec<Body>,
    pub hinges: Vec<Hinge>,
    pub ray_wheels: Vec<RayWheel>,
    pub wheels: Vec<Wheel>,
    pub servos: Vec<Servo>,
    pub actuators: Vec<Actuator>,
    pub rigid_joints: Vec<RigidJoint>,
    pub drivetrain: Drivetrain,
    pub parts: Vec<Part>,
    pub sensors: Vec<Sensor>,
    pub controllers: Vec<Controller>,
    /// In order of time.
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, Default)]
pub struct World {
    /// Downwards, in m/s².
    pub gravity: f64,
    pub gravity_ramp: f64,
    pub drag: f64,
    /// The mass on every node, beside its own and its members'.
    pub hub_mass: f64,
    pub hub_radius: f64,
    /// How far a roller slides each way, if it has stops.
    pub roller_travel: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct RunPlan {
    pub frames: usize,
    pub frame_rate: f64,
    pub substeps: usize,
    pub settle: bool,
    pub breakage: bool,
    /// Whether breakage judges each substep's force, and not the frame's mean.
    pub peak_breakage: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StockMaterial {
    Balsa,
    Pine,
    Aluminium,
    Wire,
}

/// A catalogue material with any values replaced, or without `stock` the user's own, which has a modulus and an area.
#[derive(Clone, Debug, Default)]
pub struct Material {
    pub name: String,
    pub stock: Option<StockMaterial>,
    pub youngs_modulus: Option<f64>,
    pub area: Option<f64>,
    pub density: Option<f64>,
    pub cable: Option<bool>,
    pub damping: Option<f64>,
    pub second_moment: Option<f64>,
    pub tensile_strength: Option<f64>,
    pub crushing_strength: Option<f64>,
    pub bending_strength: Option<f64>,
    pub section_modulus: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Pin,
    /// Slides along x.
    RollerX,
    /// Slides along y.
    RollerY,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub id: String,
    pub at: Vector,
    pub support: Option<Support>,
    /// Beside the hub, half of each member, and any parts.
    pub mass: f64,
    pub force: Vector,
    pub velocity: Vector,
    /// Static and kinetic.
    pub friction: Option<[f64; 2]>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Member {
    pub id: String,
    pub nodes: [usize; 2],
    pub material: usize,
    /// The built length if not given.
    pub rest_length: Option<f64>,
    pub span: Span,
}

/// A polyline with the ground on its right.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub points: Vec<Vector>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motor {
    Tt,
    Custom {
        stall_torque: f64,
        no_load_speed: f64,
    },
    /// Holds throttle × `speed`.
    Governed {
        max_torque: f64,
        speed: f64,
    },
}

/// What takes the reaction of a wheel's motor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mount {
    Member(usize),
    Body(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Wheel {
    pub id: String,
    pub node: usize,
    /// `None` only with [`Motor::Tt`], for the wheel that comes with it. So too the mass.
    pub radius: Option<f64>,
    pub mass: Option<f64>,
    /// A uniform disc if not given.
    pub inertia: Option<f64>,
    pub friction: Option<[f64; 2]>,
    /// At t = 0, counter-clockwise.
    pub spin: f64,
    pub motor: Option<Motor>,
    pub throttle: f64,
    pub mount: Option<Mount>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StockServo {
    Micro,
    Standard,
}

#[derive(Clone, Debug, Default)]
pub struct Servo {
    pub id: String,
    pub node: usize,
    /// The base and the driven member.
    pub members: [usize; 2],
    /// Without it, the stall torque and top speed are given, and the mass is 0 unless given.
    pub stock: Option<StockServo>,
    pub stall_torque: Option<f64>,
    pub top_speed: Option<f64>,
    pub mass: Option<f64>,
    pub range: Option<[f64; 2]>,
    pub target: f64,
    pub pid: Option<Pid>,
    pub law: ServoLaw,
    pub span: Span,
}

/// The constants of a servo's controller. No key sets them; they are here for the study that makes each one wrong.
#[derive(Clone, Copy, Debug, Default)]
pub struct ServoLaw {
    pub proportional_band: Option<f64>,
    pub damping_ratio: Option<f64>,
    pub braking_share: Option<f64>,
    pub largest_lead: Option<f64>,
    pub largest_integral: Option<f64>,
}

/// A servo's gains in PID mode.
#[derive(Clone, Copy, Debug)]
pub struct Pid {
    /// Stall torque ÷ proportional band, in N·m/rad.
    pub p: f64,
    /// In 1/s: this times the error's integral is added to the set point.
    pub i: f64,
    /// The damping ratio.
    pub d: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Actuator {
    pub id: String,
    pub nodes: [usize; 2],
    /// The length to move to; the built length if not given.
    pub target: Option<f64>,
    pub max_force: Option<f64>,
    pub top_speed: Option<f64>,
    /// The travel each way, as a fraction of the built length.
    pub stroke: Option<f64>,
    pub mass: Option<f64>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct RigidJoint {
    pub id: String,
    pub node: usize,
    pub members: [usize; 2],
    pub span: Span,
}

/// A ray from `node` to the terrain, in the direction from `behind` through `node`.
#[derive(Clone, Debug, Default)]
pub struct Sensor {
    pub id: String,
    pub node: usize,
    pub behind: usize,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Controller {
    pub rule: Rule,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Rule {
    /// Throttle 0 while the sensor reads less than `below`, and `throttle` otherwise.
    Distance { sensor: usize, wheels: Vec<usize>, below: f64, throttle: f64 },
    /// One target for each servo in each pose; the next pose every `interval`.
    Program { servos: Vec<usize>, poses: Vec<Vec<f64>>, interval: Option<f64> },
    /// Shoulder and elbow servos bring the arm's tip to each point in turn.
    Reach { servos: [usize; 2], targets: Vec<(Vector, Span)>, elbow: Elbow, interval: Option<f64> },
}

/// The side of the line from shoulder to target on which the elbow lies, looking from the shoulder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Elbow {
    /// Above the line, for a target to the right of the shoulder.
    Left,
    Right,
}

#[derive(Clone, Debug)]
pub struct Event {
    /// The number of frames before it acts.
    pub frame: usize,
    pub action: Action,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// The node's force goes linearly from its present value to `force` over `frames`, or at once if that is 0.
    Force {
        node: usize,
        force: Vector,
        frames: usize,
    },
    Cut {
        member: usize,
    },
    Throttle {
        wheel: usize,
        throttle: f64,
    },
    ServoTarget {
        servo: usize,
        angle: f64,
    },
    Drive {
        powertrain: usize,
        driving: Driving,
    },
    ActuatorTarget {
        actuator: usize,
        length: f64,
    },
    Target {
        part: usize,
        value: f64,
    },
    HingeMotor {
        hinge: usize,
        motor: HingeMotor,
    },
    /// An index into [`Model::later_terrain`].
    Terrain(usize),
}

impl Model {
    /// The distance between two nodes as built.
    pub fn distance(&self, nodes: [usize; 2]) -> f64 {
        let [a, b] = nodes.map(|node| self.nodes[node].at);
        libm::hypot(b[0] - a[0], b[1] - a[1])
    }

    pub fn is_cable(&self, member: &Member) -> bool {
        let material = &self.materials[member.material];
        material.cable.unwrap_or(material.stock == Some(StockMaterial::Wire))
    }

    /// Where the node or part `id` is written.
    pub fn span_of(&self, id: &str) -> Option<Span> {
        let mut places = (self.nodes.iter().map(|part| (&part.id, part.span)))
            .chain(self.members.iter().map(|part| (&part.id, part.span)))
            .chain(self.bodies.iter().map(|part| (&part.id, part.span)))
            .chain(self.hinges.iter().map(|part| (&part.id, part.span)))
            .chain(self.wheels.iter().map(|part| (&part.id, part.span)))
            .chain(self.servos.iter().map(|part| (&part.id, part.span)))
            .chain(self.actuators.iter().map(|part| (&part.id, part.span)))
            .chain(self.rigid_joints.iter().map(|part| (&part.id, part.span)))
            .chain(self.parts.iter().map(|part| (&part.id, part.span)))
            .chain(self.sensors.iter().map(|part| (&part.id, part.span)));
        let in_drivetrain = || self.drivetrain.parts().find(|part| part.id == id).map(|part| part.span);
        places.find(|place| place.0 == id).map(|place| place.1).or_else(in_drivetrain)
    }

    /// Each kind of part that the model has beside nodes and members, with the place of the first.
    pub fn part_kinds(&self) -> impl Iterator<Item = (&'static str, Span)> {
        let governed = self.wheels.iter().find(|wheel| matches!(wheel.motor, Some(Motor::Governed { .. })));
        let new_ground = self.events.iter().find(|event| matches!(event.action, Action::Terrain(_)));
        let firsts = [
            ("wheels", self.wheels.first().map(|part| part.span)),
            ("governed motors", governed.map(|wheel| wheel.span)),
            ("servos", self.servos.first().map(|part| part.span)),
            ("actuators", self.actuators.first().map(|part| part.span)),
            ("rigid joints", self.rigid_joints.first().map(|part| part.span)),
            ("bodies", self.bodies.first().map(|part| part.span)),
            ("hinges", self.hinges.first().map(|part| part.span)),
            ("ray-cast wheels", self.ray_wheels.first().map(|part| part.span)),
            ("terrain that changes", new_ground.map(|event| event.span)),
        ];
        let drivetrain = self.drivetrain.parts().filter(|part| part.index == 0).map(|part| (part.kind, part.span));
        let parts = self
            .parts
            .chunk_by(|a, b| a.form.nouns() == b.form.nouns())
            .map(|run| (run[0].form.nouns()[1], run[0].span));
        firsts.into_iter().filter_map(|(kind, first)| Some((kind, first?))).chain(drivetrain).chain(parts)
    }

    /// The force on each node once every event has acted.
    pub fn final_forces(&self) -> Vec<Vector> {
        let mut forces: Vec<Vector> = self.nodes.iter().map(|node| node.force).collect();
        for event in &self.events {
            if let Action::Force { node, force, .. } = event.action {
                forces[node] = force;
            }
        }
        forces
    }
}
