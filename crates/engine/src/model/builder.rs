//! Collects definitions, and checks them into a model.

use super::{Environment, Freedom, Member, Model, Node, Spring, seating};
use crate::contact::{Collider, Terrain};
use crate::error::{Error, ItemKind, Place};
use crate::ids::{
    ActuatorId, AirDragId, BodyId, EscapementId, HingeId, MemberId, MeshId, NodeId, PowertrainId, RigidJointId,
    ServoId, WheelId,
};
use crate::parts::{
    Actuator, AirDrag, Body, Cable, Escapement, Hinge, Mesh, Parts, Powertrain, RigidJoint, RollerStop, Servo, Wheel,
};
use glam::DVec2;
use std::collections::HashSet;

/// Collects the nodes and parts of a model. Nothing is checked until [`build`](Self::build).
///
/// Names appear in errors, and no two nodes or parts may share one.
#[derive(Clone, Debug, Default)]
pub struct ModelBuilder {
    environment: Environment,
    terrain: Vec<Vec<[f64; 2]>>,
    nodes: Named<Node>,
    members: Named<Member>,
    wheels: Named<Wheel>,
    servos: Named<Servo>,
    actuators: Named<Actuator>,
    rigid_joints: Named<RigidJoint>,
    bodies: Named<Body>,
    hinges: Named<Hinge>,
    powertrains: Named<Powertrain>,
    air_drags: Named<AirDrag>,
    meshes: Named<Mesh>,
    escapements: Named<Escapement>,
}

type Named<T> = Vec<(String, T)>;

fn add<T>(list: &mut Named<T>, name: impl Into<String>, definition: T) -> usize {
    list.push((name.into(), definition));
    list.len() - 1
}

/// Visits each definition of one kind with its place, and refuses a name that is already taken.
fn each<'a, T>(
    list: &'a Named<T>,
    kind: ItemKind,
    taken: &mut HashSet<&'a str>,
    mut visit: impl FnMut(&T, Place) -> Result<(), Error>,
) -> Result<(), Error> {
    list.iter().try_for_each(|(name, definition)| {
        let place = Place(kind, name);
        if taken.insert(name) { visit(definition, place) } else { Err(place.refuse("its name is already taken")) }
    })
}

impl ModelBuilder {
    /// An empty model in the default [`Environment`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the environment.
    pub fn set_environment(&mut self, environment: Environment) {
        self.environment = environment;
    }

    /// Adds a polyline of ground, m. Walking along it, the ground is on your right.
    pub fn add_terrain(&mut self, points: impl Into<Vec<[f64; 2]>>) {
        self.terrain.push(points.into());
    }

    /// Adds a node.
    pub fn add_node(&mut self, name: impl Into<String>, node: Node) -> NodeId {
        NodeId(add(&mut self.nodes, name, node))
    }

    /// Adds a bar or a cable.
    pub fn add_member(&mut self, name: impl Into<String>, member: Member) -> MemberId {
        MemberId(add(&mut self.members, name, member))
    }

    /// Adds a wheel.
    pub fn add_wheel(&mut self, name: impl Into<String>, wheel: Wheel) -> WheelId {
        WheelId(add(&mut self.wheels, name, wheel))
    }

    /// Adds a servo.
    pub fn add_servo(&mut self, name: impl Into<String>, servo: Servo) -> ServoId {
        ServoId(add(&mut self.servos, name, servo))
    }

    /// Adds a linear actuator.
    pub fn add_actuator(&mut self, name: impl Into<String>, actuator: Actuator) -> ActuatorId {
        ActuatorId(add(&mut self.actuators, name, actuator))
    }

    /// Adds a rigid joint.
    pub fn add_rigid_joint(&mut self, name: impl Into<String>, joint: RigidJoint) -> RigidJointId {
        RigidJointId(add(&mut self.rigid_joints, name, joint))
    }

    /// Adds a rigid body.
    pub fn add_body(&mut self, name: impl Into<String>, body: Body) -> BodyId {
        BodyId(add(&mut self.bodies, name, body))
    }

    /// Adds a hinge.
    pub fn add_hinge(&mut self, name: impl Into<String>, hinge: Hinge) -> HingeId {
        HingeId(add(&mut self.hinges, name, hinge))
    }

    /// Adds an engine and a gearbox on a wheel.
    pub fn add_powertrain(&mut self, name: impl Into<String>, powertrain: Powertrain) -> PowertrainId {
        PowertrainId(add(&mut self.powertrains, name, powertrain))
    }

    /// Adds air drag on a node.
    pub fn add_air_drag(&mut self, name: impl Into<String>, air_drag: AirDrag) -> AirDragId {
        AirDragId(add(&mut self.air_drags, name, air_drag))
    }

    /// Adds two gears in mesh.
    pub fn add_mesh(&mut self, name: impl Into<String>, mesh: Mesh) -> MeshId {
        MeshId(add(&mut self.meshes, name, mesh))
    }

    /// Adds an escapement.
    pub fn add_escapement(&mut self, name: impl Into<String>, escapement: Escapement) -> EscapementId {
        EscapementId(add(&mut self.escapements, name, escapement))
    }

    /// Checks everything that was added, and works out masses, stiffnesses and limits.
    ///
    /// An assembly that overlaps the ground is lifted out whole, with no speed, if its supports allow.
    ///
    /// # Errors
    /// The first fault found, naming its node or part.
    pub fn build(&self) -> Result<Model, Error> {
        self.environment.check()?;
        let mut model = Model {
            environment: self.environment,
            freedoms: Vec::new(),
            colliders: Vec::new(),
            members: Vec::new(),
            member_names: Vec::new(),
            parts: Parts::default(),
            terrain: Terrain::new(&self.terrain)?,
        };
        let taken = &mut HashSet::new();
        each(&self.nodes, ItemKind::Node, taken, |node, place| install_node(node, place, &mut model))?;
        each(&self.wheels, ItemKind::Wheel, taken, |wheel, place| wheel.install_disc(place, &mut model))?;
        seating::undo_build_overlaps(&mut model);
        each(&self.members, ItemKind::Member, taken, |member, place| install_member(member, place, &mut model))?;
        each(&self.bodies, ItemKind::Body, taken, |body, place| body.install(place, &mut model))?;
        Body::start_moving(&self.bodies, &mut model)?;
        each(&self.hinges, ItemKind::Hinge, taken, |hinge, place| hinge.install(place, &mut model))?;
        for (name, wheel) in &self.wheels {
            wheel.install_motor(Place(ItemKind::Wheel, name), &mut model)?;
        }
        each(&self.powertrains, ItemKind::Powertrain, taken, |part, place| part.install(place, &mut model))?;
        each(&self.air_drags, ItemKind::AirDrag, taken, |part, place| part.install(place, &mut model))?;
        each(&self.meshes, ItemKind::Mesh, taken, |part, place| part.install(place, &mut model))?;
        each(&self.escapements, ItemKind::Escapement, taken, |part, place| part.install(place, &mut model))?;
        each(&self.actuators, ItemKind::Actuator, taken, |actuator, place| actuator.install(place, &mut model))?;
        each(&self.rigid_joints, ItemKind::RigidJoint, taken, |joint, place| joint.install(place, &mut model))?;
        each(&self.servos, ItemKind::Servo, taken, |servo, place| servo.install(place, &mut model))?;
        for node in model.nodes().iter().filter(|node| !node.is_fixed()) {
            if node.mass == 0.0 {
                return Err(node
                    .place()
                    .refuse("it can move but has no mass; give it a mass, or a member with density"));
            }
            node.place().positive("mass", node.mass)?;
        }
        Servo::weigh_driven_sides(&mut model);
        seating::lift_out_of_ground(&mut model)?;
        Ok(model)
    }
}

fn install_node(node: &Node, place: Place, model: &mut Model) -> Result<(), Error> {
    let kit = model.environment.kit;
    let free = node.free_axes();
    let velocity = place.vector("velocity", node.velocity)?;
    if velocity * free != velocity {
        return Err(place.refuse("it has a velocity in a direction that its support holds"));
    }
    let built = place.vector("position", node.position)? + kit.build_error(place.1);
    let point = Freedom::point(place, built, place.non_negative("mass", node.mass)? + kit.hub_mass);
    model.freedoms.push(Freedom { velocity, force: place.vector("force", node.force)?, free, ..point });
    // A support stands in for the hub, so that a bridge can rest on the very edge of its bank.
    let radius = if node.support.is_some() { 0.0 } else { kit.hub_radius };
    let friction = node.friction.check(place)?;
    model.colliders.push(Collider { radius, friction, member_friction: friction, rotation: None });
    if let Some(travel) = kit.roller_travel.filter(|_| free == DVec2::X || free == DVec2::Y) {
        RollerStop::install(model.freedoms.len() - 1, free, travel, &mut model.parts);
    }
    Ok(())
}

fn install_member(member: &Member, place: Place, model: &mut Model) -> Result<(), Error> {
    let spring = Spring::install(member, place, model)?;
    if spring.is_cable {
        Cable::install(model.members.len(), &spring, &mut model.parts);
    }
    model.members.push(spring);
    model.member_names.push(place.1.to_owned());
    Ok(())
}
