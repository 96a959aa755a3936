//! All that the laws read from the engine after one frame.

use glam::DVec2;

use crate::case::columns::Reading;
use crate::case::drivetrain::Gauge;
use crate::case::model::{Hinge, Model};
use crate::case::parts::{Account, Pose};
use crate::run::{Ledger, Simulation};

/// Lists are in the order of the model's. Forces and torques are means over the frame.
#[derive(Default)]
pub struct State {
    /// The number of frames taken.
    pub frame: usize,
    pub time: f64,
    /// The length of a substep, s.
    pub substep: f64,
    pub energy: f64,
    pub ledger: Ledger,
    pub nodes: Vec<Node>,
    pub members: Vec<Member>,
    pub bodies: Vec<Body>,
    pub wheel_spins: Vec<f64>,
    pub hinge_torques: Vec<f64>,
    pub mesh_slips: Vec<f64>,
    pub is_joint_broken: Vec<bool>,
    pub parts: Vec<Account>,
    /// The largest coordinate of a node, m. Its last digit is the last that any distance has.
    pub furthest: f64,
}

pub struct Node {
    pub position: DVec2,
    pub velocity: DVec2,
    pub reaction: DVec2,
    pub normal: f64,
    pub friction: f64,
}

pub struct Member {
    pub force: f64,
    pub is_broken: bool,
}

pub struct Body {
    pub position: DVec2,
    pub velocity: DVec2,
    pub angle: f64,
    pub spin: f64,
}

/// Where the nodes and bodies are.
#[derive(Clone)]
pub struct Places {
    nodes: Vec<DVec2>,
    bodies: Vec<(DVec2, f64)>,
}

impl Pose for Places {
    fn position(&self, node: usize) -> DVec2 {
        self.nodes[node]
    }

    fn frame(&self, body: usize) -> (DVec2, f64) {
        self.bodies[body]
    }
}

fn refill<T>(list: &mut Vec<T>, count: usize, item: impl Fn(usize) -> T) {
    list.clear();
    list.extend((0..count).map(item));
}

impl State {
    /// Overwrites an older state, whose lists it reuses. The first call fills in `start`.
    pub fn read(&mut self, model: &Model, run: &Simulation, start: &mut Option<Places>) {
        use Reading::*;
        let vector =
            |reading: fn(usize, usize) -> Reading, i| DVec2::new(run.read(reading(i, 0)), run.read(reading(i, 1)));
        (self.frame, self.time, self.substep) = (run.frame(), run.read(Time), run.substep());
        (self.energy, self.ledger) = (run.read(Energy), run.ledger());
        refill(&mut self.nodes, model.nodes.len(), |i| Node {
            position: vector(Position, i),
            velocity: vector(Velocity, i),
            reaction: if model.nodes[i].support.is_some() { vector(Reaction, i) } else { DVec2::ZERO },
            normal: run.read(Normal(i)),
            friction: run.friction_force(i),
        });
        refill(&mut self.members, model.members.len(), |i| Member {
            force: run.read(MemberForce(i)),
            is_broken: run.read(MemberBroken(i)) != 0.0,
        });
        refill(&mut self.bodies, model.bodies.len(), |i| Body {
            position: vector(BodyPosition, i),
            velocity: vector(BodyVelocity, i),
            angle: run.read(BodyAngle(i)),
            spin: run.read(BodySpin(i)),
        });
        refill(&mut self.wheel_spins, model.wheels.len(), |i| run.read(WheelSpin(i)));
        refill(&mut self.hinge_torques, model.hinges.len(), |i| run.read(HingeTorque(i)));
        refill(&mut self.mesh_slips, model.drivetrain.meshes.len(), |i| run.read(Drivetrain(i, Gauge::MeshSlip)));
        refill(&mut self.is_joint_broken, model.rigid_joints.len(), |i| run.read(JointBroken(i)) != 0.0);
        self.furthest = self.nodes.iter().map(|node| node.position.abs().max_element()).fold(0.0, f64::max);
        if !model.parts.is_empty() {
            let now = Places {
                nodes: self.nodes.iter().map(|node| node.position).collect(),
                bodies: self.bodies.iter().map(|body| (body.position, body.angle)).collect(),
            };
            let start = &*start.get_or_insert_with(|| now.clone());
            refill(&mut self.parts, model.parts.len(), |i| {
                model.parts[i].form.account(start, &now, &|it| run.read(Part(i, it)))
            });
        }
    }

    /// From one node to another.
    pub fn span(&self, [from, to]: [usize; 2]) -> DVec2 {
        self.nodes[to].position - self.nodes[from].position
    }

    /// A hinge's angle, from those of its bodies.
    pub fn hinge_angle(&self, hinge: &Hinge) -> f64 {
        self.bodies[hinge.body].angle - hinge.base.map_or(0.0, |base| self.bodies[base].angle)
    }
}
