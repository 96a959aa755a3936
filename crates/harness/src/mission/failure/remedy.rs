//! The changes that a failure report can advise, and what each does to a model.

use super::Drive;
use crate::case::model::{Action, Elbow, Event, Material, Member, Model, Rule, StockMaterial, Vec2};
use crate::case::parts::Command;
use crate::case::parts::servo::StockServo;
use crate::case::parts::wheel::Mount;

/// A catalogue material and its name.
pub type Stock = (&'static str, StockMaterial);

/// Parts are given by their index in the model.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// The longest that a member may be without buckling under `force`.
    Shorten {
        member: usize,
        length: f64,
        force: f64,
    },
    Material {
        members: Vec<usize>,
        material: Stock,
    },
    /// `count` such members in all, side by side.
    Multiply {
        member: usize,
        count: usize,
    },
    /// Every mass and force on a node times this.
    Lighten(f64),
    /// A drive of this rating.
    Strengthen {
        drive: Drive,
        rating: f64,
    },
    StandardServo(usize),
    /// Every free wheel gets the motor and throttle of this one.
    DriveAll(usize),
    /// Static and kinetic, for every node and wheel.
    Friction(f64),
    /// Every height above the line through `feet` times `share`.
    Lower {
        feet: [usize; 2],
        share: f64,
    },
    /// The threshold of every distance rule.
    BrakeAt(f64),
    /// Throttle 0 from this time.
    StopAt(f64),
    /// New members between these nodes.
    Brace(Vec<([usize; 2], Stock)>),
    /// A new node, and members that tie this one into triangles with it.
    Triangulate(usize),
    OtherElbow,
}

fn add_material(model: &mut Model, (name, stock): Stock) -> usize {
    model.materials.push(Material { name: name.into(), stock: Some(stock), ..Material::default() });
    model.materials.len() - 1
}

impl Remedy {
    /// The changed model. Where a remedy leaves the new shape to the designer, it is the same model.
    pub fn apply(&self, model: &Model) -> Model {
        let mut model = model.clone();
        match *self {
            Self::Shorten { .. } | Self::Triangulate(_) => {}
            Self::Material { ref members, material } => {
                let material = add_material(&mut model, material);
                members.iter().for_each(|&member| model.members[member].material = material);
            }
            Self::Multiply { member, count } => {
                let twin = model.members[member].clone();
                model
                    .members
                    .extend((1..count).map(|copy| Member { id: format!("{}\n{copy}", twin.id), ..twin.clone() }));
            }
            Self::Lighten(share) => {
                for node in &mut model.nodes {
                    (node.mass, node.force) = (share * node.mass, node.force.map(|part| share * part));
                }
                for event in &mut model.events {
                    if let Action::Force { force, .. } = &mut event.action {
                        *force = force.map(|part| share * part);
                    }
                }
            }
            Self::Strengthen { drive: Drive::Servo(servo), rating } => model.servos[servo].stall_torque = Some(rating),
            Self::Strengthen { drive: Drive::Actuator(it), rating } => model.actuators[it].max_force = Some(rating),
            Self::Strengthen { drive: Drive::Motor(wheel), rating } => {
                crate::run::set_stall_torque(&mut model.wheels[wheel], rating);
            }
            Self::StandardServo(servo) => model.servos[servo].stock = Some(StockServo::Standard),
            Self::DriveAll(like) => drive_all(&mut model, like),
            Self::Friction(coefficient) => {
                model.nodes.iter_mut().for_each(|node| node.friction = Some([coefficient; 2]));
                model.wheels.iter_mut().for_each(|wheel| wheel.friction = Some([coefficient; 2]));
            }
            Self::Lower { feet, share } => {
                let (from, length) = (model.place(feet[0]), model.distance(feet));
                let along = (model.place(feet[1]) - from) / length;
                let up = Vec2::new(-along.y, along.x);
                for node in &mut model.nodes {
                    let height = (Vec2::from(node.at) - from).dot(&up).max(0.0);
                    node.at = (Vec2::from(node.at) - (1.0 - share) * height * up).into();
                }
            }
            Self::BrakeAt(distance) => {
                for controller in &mut model.controllers {
                    if let Rule::Distance { below, .. } = &mut controller.rule {
                        *below = distance;
                    }
                }
            }
            Self::StopAt(time) => {
                let (frame, span) = ((time * model.run.frame_rate).round() as usize, model.run.span);
                model.events.retain(|event| {
                    event.frame < frame || !matches!(event.action, Action::Command(Command::Wheel(..)))
                });
                let driven = (0..model.wheels.len()).filter(|&wheel| model.wheels[wheel].motor.is_some());
                model.events.extend(driven.map(|wheel| Event {
                    frame,
                    action: Action::Command(Command::Wheel(wheel, 0.0)),
                    span,
                }));
                model.events.sort_by_key(|event| event.frame);
            }
            Self::Brace(ref braces) => {
                for (count, &(nodes, material)) in braces.iter().enumerate() {
                    let material = add_material(&mut model, material);
                    // No id of a user's has a line break.
                    model.members.push(Member { id: format!("\n{count}"), nodes, material, ..Member::default() });
                }
            }
            Self::OtherElbow => {
                for controller in &mut model.controllers {
                    if let Rule::Reach { elbow, .. } = &mut controller.rule {
                        *elbow = if *elbow == Elbow::Left { Elbow::Right } else { Elbow::Left };
                    }
                }
            }
        }
        model
    }
}

fn drive_all(model: &mut Model, like: usize) {
    let (motor, throttle) = (model.wheels[like].motor, model.wheels[like].throttle);
    for wheel in model.wheels.iter_mut().filter(|wheel| wheel.motor.is_none()) {
        let mount = model.members.iter().position(|member| member.nodes.contains(&wheel.node));
        (wheel.motor, wheel.throttle, wheel.mount) = (motor, throttle, wheel.mount.or(mount.map(Mount::Member)));
    }
}
