//! A checked model: plain data in SI, with generators expanded and the transform and build tolerance applied.
//!
//! Parts refer to each other by index. A catalogue part appears by name, and a `None` stands for the catalogue's or
//! the default value, so that the engine and the reference each look up their own constants.

use indexmap::IndexMap;

use super::Span;
pub use super::beam::{Bending, Section};
use super::parts::{self, Command, with_kinds};

/// A point or a vector, as it is written and stored.
pub type Vector = [f64; 2];
/// A point or a vector to calculate with.
pub type Vec2 = nalgebra::Vector2<f64>;

macro_rules! model {
    ($($(#[$doc:meta])* $key:ident: $module:ident::$kind:ident,)*) => {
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
            $(pub $key: Vec<parts::$module::$kind>,)*
            pub controllers: Vec<Controller>,
            /// In order of time.
            pub events: Vec<Event>,
        }
    };
}
with_kinds!(model);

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
    /// These replace `substeps` for the solver `direct`, unless a run is given a number.
    pub accuracy: Option<f64>,
    pub most_substeps: Option<usize>,
    pub settle: bool,
    pub breakage: bool,
    /// Whether breakage judges each substep's force, and not the frame's mean.
    pub peak_breakage: bool,
    pub span: Span,
}

impl RunPlan {
    /// 0, and the end of each frame.
    pub fn times(&self) -> Vec<f64> {
        (0..=self.frames).map(|frame| frame as f64 / self.frame_rate).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StockMaterial {
    Balsa,
    Pine,
    Aluminium,
    Wire,
}

/// A catalogue material with any values replaced, or without `stock` the user's own, which has a modulus,
/// and an area or a section.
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
    /// Never beside an area, a second moment or a section modulus, which it gives.
    pub section: Option<Section>,
    pub plastic_moment: Option<f64>,
    /// Only with a section, and never beside a plastic moment, which the two give.
    pub yield_strength: Option<f64>,
    /// The free strain for each kelvin.
    pub expansion: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Pin,
    /// Slides along x.
    RollerX,
    /// Slides along y.
    RollerY,
    /// A pin that holds the rotation too.
    Fixed,
    /// Slides along x, and holds the rotation.
    GuideX,
    /// Slides along y, and holds the rotation.
    GuideY,
}

impl Support {
    /// The axis along which it slides, if any.
    pub fn free_axis(self) -> Option<usize> {
        match self {
            Self::Pin | Self::Fixed => None,
            Self::RollerX | Self::GuideX => Some(0),
            Self::RollerY | Self::GuideY => Some(1),
        }
    }

    pub fn holds_rotation(self) -> bool {
        matches!(self, Self::Fixed | Self::GuideX | Self::GuideY)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub id: String,
    pub at: Vector,
    pub support: Option<Support>,
    /// Beside the hub, half of each member, and any parts.
    pub mass: f64,
    pub force: Vector,
    /// Counter-clockwise.
    pub moment: f64,
    /// How far its support moves, along the axes that it holds.
    pub settlement: Vector,
    pub velocity: Vector,
    /// Static and kinetic.
    pub friction: Option<[f64; 2]>,
    pub restitution: f64,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Member {
    pub id: String,
    pub nodes: [usize; 2],
    pub material: usize,
    /// The built length if not given.
    pub rest_length: Option<f64>,
    /// Its tension with its ends held as built, N. Never beside a rest length.
    pub pretension: f64,
    /// In K. Where it is not 0, the material has an expansion.
    pub temperature_change: f64,
    /// With this it is a beam, which has no rest length of its own.
    pub bending: Option<Bending>,
    /// With this it is a solid capsule, and only then do the next three count.
    pub radius: Option<f64>,
    /// The mean of its nodes' if not given.
    pub friction: Option<[f64; 2]>,
    pub restitution: f64,
    /// Parts with the same number do not meet, unless that is 0.
    pub group: u32,
    pub span: Span,
}

/// A polyline with the ground on its right.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub points: Vec<Vector>,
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
    /// The same for its moment.
    Moment {
        node: usize,
        moment: f64,
        frames: usize,
    },
    Cut {
        member: usize,
    },
    Command(Command),
    Couple {
        coupling: Coupling,
        is_attached: bool,
    },
    /// An index into [`Model::later_terrain`].
    Terrain(usize),
}

/// The index of what an event attaches or releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coupling {
    Rope(usize),
    Hinge(usize),
}

impl Model {
    /// Where a node is built.
    pub fn place(&self, node: usize) -> Vec2 {
        self.nodes[node].at.into()
    }

    /// The columns `x` and `y` of every node and body, with their values as built.
    pub fn places_as_built(&self) -> Vec<(String, f64)> {
        let nodes = self.nodes.iter().map(|node| (&node.id, node.at));
        let places = nodes.chain(self.bodies.iter().map(|body| (&body.id, self.centre(body))));
        places.flat_map(|(id, [x, y])| [(format!("{id}.x"), x), (format!("{id}.y"), y)]).collect()
    }

    /// The distance between two nodes as built.
    pub fn distance(&self, [from, to]: [usize; 2]) -> f64 {
        let span = self.place(to) - self.place(from);
        libm::hypot(span.x, span.y)
    }

    pub fn is_cable(&self, member: &Member) -> bool {
        let material = &self.materials[member.material];
        material.cable.unwrap_or(material.stock == Some(StockMaterial::Wire))
    }

    /// Of everything that can go slack.
    pub fn cable_ids(&self) -> impl Iterator<Item = &str> {
        let cables = self.members.iter().filter(|member| self.is_cable(member)).map(|member| member.id.as_str());
        cables.chain(self.ropes.iter().map(|rope| rope.id.as_str()))
    }

    /// Where the node or part `id` is written.
    pub fn span_of(&self, id: &str) -> Option<Span> {
        let mut places = (self.nodes.iter().map(|node| (node.id.as_str(), node.span)))
            .chain(self.members.iter().map(|member| (member.id.as_str(), member.span)))
            .chain(self.parts().into_iter().map(|(_, part)| (part.id(), part.span())));
        places.find(|place| place.0 == id).map(|place| place.1)
    }

    /// What the model has beside nodes, members and fixed terrain, each with the place of the first.
    pub fn reference_topics(&self) -> IndexMap<&'static str, Span> {
        let mut firsts = IndexMap::new();
        for (_, part) in self.parts() {
            part.its_topics().iter().for_each(|&topic| _ = firsts.entry(topic).or_insert(part.span()));
        }
        // A refusal names the first, and stored cases may expect its words.
        let leading = ["wheels", "governed motors", "servos", "actuators", "rigid joints"];
        firsts.sort_by_key(|topic, _| leading.iter().position(|it| it == topic).unwrap_or(leading.len()));
        let new_ground = self.events.iter().find(|event| matches!(event.action, Action::Terrain(_)));
        firsts.extend(new_ground.map(|event| ("terrain that changes", event.span)));
        firsts.extend(self.contact_topics());
        firsts.extend(self.frame_topics());
        firsts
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
