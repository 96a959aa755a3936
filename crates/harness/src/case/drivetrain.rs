//! The checked model's powertrains, air drag, gears and escapements, and their columns.

use super::{Dimension as D, Span};

#[derive(Clone, Debug, Default)]
pub struct Drivetrain {
    pub powertrains: Vec<Powertrain>,
    pub air_drags: Vec<AirDrag>,
    pub gears: Vec<Gear>,
    pub meshes: Vec<Mesh>,
    pub escapements: Vec<Escapement>,
}

#[derive(Clone, Debug)]
pub struct Powertrain {
    pub id: String,
    pub wheel: usize,
    pub peak_torque: f64,
    /// Engine speeds from idle, each with its share of the peak torque.
    pub curve: Vec<[f64; 2]>,
    pub speed_limit: f64,
    pub braking: f64,
    pub throttle_lag: f64,
    pub throttle: f64,
    pub faces_left: bool,
    pub gears: Vec<ForwardGear>,
    pub reverse: Option<f64>,
    pub final_drive: f64,
    pub efficiency: f64,
    pub automatic_interval: f64,
    pub manual_interval: f64,
    /// At t = 0: −1 is reverse, 0 is neutral, and 1 is first.
    pub gear: i32,
    pub is_automatic: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct ForwardGear {
    pub ratio: f64,
    pub shift_up: Option<f64>,
    pub shift_down: Option<f64>,
    pub speed_cap: Option<f64>,
}

/// What an event asks of a powertrain.
#[derive(Clone, Copy, Debug)]
pub enum Driving {
    Throttle(f64),
    Gear(i32),
    Automatic,
}

#[derive(Clone, Debug)]
pub struct AirDrag {
    pub id: String,
    pub node: usize,
    pub coefficient: f64,
    pub area: f64,
    pub density: f64,
    pub span: Span,
}

/// An axis, and the body that turns about it. With no body it is fixed to the ground.
#[derive(Clone, Copy, Debug)]
pub struct Arbor {
    pub node: usize,
    pub body: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Gear {
    pub id: String,
    pub arbor: Arbor,
    pub teeth: u32,
    pub module: f64,
    pub is_internal: bool,
}

#[derive(Clone, Debug)]
pub struct Mesh {
    pub id: String,
    pub gears: [usize; 2],
    pub backlash: f64,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Escapement {
    pub id: String,
    pub wheel: Arbor,
    pub anchor: Arbor,
    pub teeth: u32,
    pub lift: f64,
    pub lock: f64,
    pub drop: f64,
    /// As built, from the middle of its swing.
    pub anchor_angle: f64,
    pub is_clockwise: bool,
    pub span: Span,
}

/// What a column of one of these parts holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gauge {
    Gear,
    EngineSpeed,
    EngineTorque,
    EnginePower,
    WheelTorque,
    Drag,
    /// On the mesh's first gear, or its second.
    MeshTorque(usize),
    MeshSlip,
    Beats,
}

type Fields = &'static [(&'static str, D, Gauge)];

const POWERTRAIN: Fields = &[
    ("gear", D::NONE, Gauge::Gear),
    ("speed", D::SPIN, Gauge::EngineSpeed),
    ("torque", D::TORQUE, Gauge::EngineTorque),
    ("power", D::POWER, Gauge::EnginePower),
    ("wheel_torque", D::TORQUE, Gauge::WheelTorque),
];
const MESH: Fields = &[
    ("torque1", D::TORQUE, Gauge::MeshTorque(0)),
    ("torque2", D::TORQUE, Gauge::MeshTorque(1)),
    ("slip", D::LENGTH, Gauge::MeshSlip),
];

/// A part of any of these kinds.
pub struct Listed<'a> {
    /// In the plural.
    pub kind: &'static str,
    /// Among its kind.
    pub index: usize,
    pub id: &'a str,
    pub span: Span,
    pub fields: Fields,
}

impl Drivetrain {
    pub fn parts(&self) -> impl Iterator<Item = Listed<'_>> {
        macro_rules! listed {
            ($list:ident, $kind:literal, $fields:expr) => {
                self.$list.iter().enumerate().map(|(index, part)| Listed {
                    kind: $kind,
                    index,
                    id: &part.id,
                    span: part.span,
                    fields: $fields,
                })
            };
        }
        listed!(powertrains, "powertrains", POWERTRAIN)
            .chain(listed!(air_drags, "air drag", &[("drag", D::FORCE, Gauge::Drag)]))
            .chain(listed!(meshes, "gears", MESH))
            .chain(listed!(escapements, "escapements", &[("beats", D::NONE, Gauge::Beats)]))
    }

    /// Whether a gear or an escape wheel turns about `node`.
    pub fn has_teeth_at(&self, node: usize) -> bool {
        let wheels = self.escapements.iter().map(|part| part.wheel);
        self.gears.iter().map(|gear| gear.arbor).chain(wheels).any(|arbor| arbor.node == node)
    }

    pub fn mirror(&mut self) {
        self.powertrains.iter_mut().for_each(|part| part.faces_left ^= true);
        for part in &mut self.escapements {
            (part.anchor_angle, part.is_clockwise) = (0.0 - part.anchor_angle, !part.is_clockwise);
        }
    }
}
