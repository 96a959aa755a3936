//! All that the laws read from the engine after one frame.

use std::ops::Range;

use crate::case::columns::Reading;
use crate::case::model::{Model, Vec2};
use crate::case::parts::{Pose, body, hinge, wheel};
use crate::run::{Contact, Element, Ledger, Simulation};

/// Lists are in the order of the model's. Forces and torques are means over the frame.
#[derive(Clone, Default)]
pub struct State {
    /// The number of frames taken.
    pub frame: usize,
    pub time: f64,
    /// The mean length of the frame's substeps, and the longest that one can be; s.
    pub substep: f64,
    pub longest_substep: f64,
    pub energy: f64,
    pub ledger: Ledger,
    pub nodes: Vec<Node>,
    pub members: Vec<Member>,
    /// Of every beam, in order.
    pub elements: Vec<Element>,
    pub bodies: Vec<Body>,
    pub wheel_angles: Vec<f64>,
    pub wheel_spins: Vec<f64>,
    pub hinge_torques: Vec<f64>,
    pub contacts: Vec<Contact>,
    /// The largest coordinate of a node or a body, m. Its last digit is the last that any distance has.
    pub furthest: f64,
}

#[derive(Clone)]
pub struct Node {
    pub position: Vec2,
    pub velocity: Vec2,
    pub reaction: Vec2,
    /// If beams or a body give it one.
    pub angle: Option<f64>,
    pub normal: f64,
    pub friction: f64,
}

#[derive(Clone)]
pub struct Member {
    pub force: f64,
    pub is_broken: bool,
    /// Its place among the state's elements, which is empty unless it is a beam.
    pub elements: Range<usize>,
}

#[derive(Clone)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub angle: f64,
    pub spin: f64,
}

impl Pose for State {
    fn position(&self, node: usize) -> Vec2 {
        self.nodes[node].position
    }

    fn frame(&self, body: usize) -> (Vec2, f64) {
        (self.bodies[body].position, self.bodies[body].angle)
    }
}

fn refill<T>(list: &mut Vec<T>, count: usize, item: impl FnMut(usize) -> T) {
    list.clear();
    list.extend((0..count).map(item));
}

impl State {
    pub fn elements_of(&self, member: usize) -> &[Element] {
        &self.elements[self.members[member].elements.clone()]
    }

    pub fn element(&self, member: usize, element: usize) -> &Element {
        &self.elements_of(member)[element]
    }

    /// Overwrites an older state, whose lists it reuses.
    pub fn read(&mut self, model: &Model, run: &Simulation) {
        use Reading::{Energy, MemberBroken, MemberForce, Normal, Position, Reaction, Time, Velocity};
        let vector =
            |reading: fn(usize, usize) -> Reading, i| Vec2::new(run.read(reading(i, 0)), run.read(reading(i, 1)));
        (self.frame, self.time, self.substep) = (run.frame(), run.read(Time), run.substep());
        self.longest_substep = run.longest_substep();
        (self.energy, self.ledger) = (run.read(Energy), run.ledger());
        refill(&mut self.nodes, model.nodes.len(), |i| Node {
            position: vector(Position, i),
            velocity: vector(Velocity, i),
            reaction: if model.nodes[i].support.is_some() { vector(Reaction, i) } else { Vec2::zeros() },
            angle: run.node_angle(i),
            normal: run.read(Normal(i)),
            friction: run.friction_force(i),
        });
        self.elements.clear();
        refill(&mut self.members, model.members.len(), |i| {
            let first = self.elements.len();
            self.elements.extend(model.members[i].bending.iter().flat_map(|_| run.elements(i)));
            let is_broken = run.read(MemberBroken(i)) != 0.0;
            Member { force: run.read(MemberForce(i)), is_broken, elements: first..self.elements.len() }
        });
        refill(&mut self.bodies, model.bodies.len(), |i| {
            let read = |field| run.read(Reading::Body(i, field));
            let vector = |field: fn(usize) -> body::Field| Vec2::new(read(field(0)), read(field(1)));
            Body {
                position: vector(body::Field::Position),
                velocity: vector(body::Field::Velocity),
                angle: read(body::Field::Angle),
                spin: read(body::Field::Spin),
            }
        });
        refill(&mut self.wheel_angles, model.wheels.len(), |i| run.read(Reading::Wheel(i, wheel::Field::Angle)));
        refill(&mut self.wheel_spins, model.wheels.len(), |i| run.read(Reading::Wheel(i, wheel::Field::Spin)));
        refill(&mut self.hinge_torques, model.hinges.len(), |i| run.read(Reading::Hinge(i, hinge::Field::Torque)));
        self.contacts.clear();
        self.contacts.extend(run.contacts());
        let places = self.nodes.iter().map(|node| node.position).chain(self.bodies.iter().map(|body| body.position));
        let places = places.chain(self.elements.iter().map(|element| element.ends[0]));
        self.furthest = places.map(|place| place.amax()).fold(0.0, f64::max);
    }
}
