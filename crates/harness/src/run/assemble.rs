//! A checked model as the engine's model. The engine looks up its own constants for catalogue parts.

use mechanica_engine as engine;

use super::drivetrain::DrivetrainHandles;
use super::parts::PartHandle;
use crate::case::model::{self, HingeMotor, Model, Motor, Mount, StockMaterial, StockServo, Support};
use crate::case::{Problem, Span};

/// The wheel that comes with the `tt` motor: its radius in m, and the mass of both in kg.
pub const TT_WHEEL: (f64, f64) = (0.0325, 0.05);

/// The engine's handles, in the order of the model's lists.
#[derive(Clone, Default)]
pub struct Handles {
    pub nodes: Vec<engine::NodeId>,
    pub members: Vec<engine::MemberId>,
    pub bodies: Vec<engine::BodyId>,
    pub hinges: Vec<engine::HingeId>,
    pub wheels: Vec<engine::WheelId>,
    pub servos: Vec<engine::ServoId>,
    pub actuators: Vec<engine::ActuatorId>,
    pub rigid_joints: Vec<engine::RigidJointId>,
    pub drivetrain: DrivetrainHandles,
    pub parts: Vec<PartHandle>,
}

pub fn assemble(model: &Model) -> Result<(engine::Model, Handles), engine::Error> {
    let (mut builder, mut handles) = (engine::ModelBuilder::new(), Handles::default());
    builder.set_environment(environment(&model.world));
    model.terrain.iter().for_each(|terrain| builder.add_terrain(terrain.points.clone()));
    handles.nodes = model.nodes.iter().map(|part| builder.add_node(&part.id, node(part))).collect();
    let materials: Vec<_> = model.materials.iter().map(material).collect();
    for part in &model.members {
        let mut member = engine::Member::new(part.nodes.map(|node| handles.nodes[node]), materials[part.material]);
        member.rest_length = part.rest_length;
        handles.members.push(builder.add_member(&part.id, member));
    }
    handles.bodies = model.bodies.iter().map(|part| builder.add_body(&part.id, body(part, &handles))).collect();
    handles.hinges = model.hinges.iter().map(|part| builder.add_hinge(&part.id, hinge(part, &handles))).collect();
    handles.wheels = model.wheels.iter().map(|part| builder.add_wheel(&part.id, wheel(part, &handles))).collect();
    handles.servos = model.servos.iter().map(|part| builder.add_servo(&part.id, servo(part, &handles))).collect();
    handles.actuators =
        model.actuators.iter().map(|part| builder.add_actuator(&part.id, actuator(part, &handles))).collect();
    for part in &model.rigid_joints {
        let joint =
            engine::RigidJoint::new(handles.nodes[part.node], part.members.map(|member| handles.members[member]));
        handles.rigid_joints.push(builder.add_rigid_joint(&part.id, joint));
    }
    handles.drivetrain = DrivetrainHandles::add(&model.drivetrain, &mut builder, &handles);
    handles.parts = model.parts.iter().map(|part| PartHandle::add(part, &mut builder, &handles)).collect();
    Ok((builder.build()?, handles))
}

/// The checked model's nodes have their build tolerance already, so that the reference sees it too.
fn environment(world: &model::World) -> engine::Environment {
    let mut environment = engine::Environment::default();
    environment.gravity = world.gravity;
    environment.gravity_ramp = world.gravity_ramp;
    environment.drag = world.drag;
    environment.kit.hub_mass = world.hub_mass;
    environment.kit.hub_radius = world.hub_radius;
    environment.kit.roller_travel = world.roller_travel;
    environment
}

fn friction(given: Option<[f64; 2]>, default: engine::Friction) -> engine::Friction {
    given.map_or(default, |[sticking, sliding]| engine::Friction::new(sticking, sliding))
}

fn node(given: &model::Node) -> engine::Node {
    let mut node = engine::Node::at(given.at).with_mass(given.mass);
    (node.velocity, node.force) = (given.velocity, given.force);
    node.friction = friction(given.friction, node.friction);
    node.support = given.support.map(|support| match support {
        Support::Pin => engine::Support::Pin,
        Support::RollerX => engine::Support::RollerX,
        Support::RollerY => engine::Support::RollerY,
    });
    node
}

pub(super) fn material(given: &model::Material) -> engine::Material {
    let mut material = match given.stock {
        Some(StockMaterial::Balsa) => engine::Material::balsa(),
        Some(StockMaterial::Pine) => engine::Material::pine(),
        Some(StockMaterial::Aluminium) => engine::Material::aluminium(),
        Some(StockMaterial::Wire) => engine::Material::wire(),
        None => engine::Material::new(0.0, 0.0),
    };
    material.youngs_modulus = given.youngs_modulus.unwrap_or(material.youngs_modulus);
    material.area = given.area.unwrap_or(material.area);
    material.density = given.density.unwrap_or(material.density);
    material.cable = given.cable.unwrap_or(material.cable);
    material.damping = given.damping.unwrap_or(material.damping);
    material.second_moment = given.second_moment.or(material.second_moment);
    material.tensile_strength = given.tensile_strength.or(material.tensile_strength);
    material.crushing_strength = given.crushing_strength.or(material.crushing_strength);
    material.bending_strength = given.bending_strength.or(material.bending_strength);
    material.section_modulus = given.section_modulus.or(material.section_modulus);
    material
}

fn body(given: &model::Body, handles: &Handles) -> engine::Body {
    let nodes: Vec<_> = given.nodes.iter().map(|&node| handles.nodes[node]).collect();
    let mut body = engine::Body::new(nodes, given.mass, 0.0);
    (body.inertia, body.centre, body.velocity, body.spin) = (given.inertia, given.centre, given.velocity, given.spin);
    body
}

fn hinge(given: &model::Hinge, handles: &Handles) -> engine::Hinge {
    let base = given.base.map(|base| handles.bodies[base]);
    let mut hinge = engine::Hinge::new(handles.nodes[given.node], base, handles.bodies[given.body]);
    (hinge.limits, hinge.motor) = (given.limits, given.motor.map(hinge_motor));
    (hinge.stiffness, hinge.rest_angle, hinge.damping) = (given.stiffness, given.rest_angle, given.damping);
    hinge
}

pub fn hinge_motor(given: HingeMotor) -> engine::HingeMotor {
    match given {
        HingeMotor::Torque(torque) => engine::HingeMotor::Torque(torque),
        HingeMotor::Speed { speed, max_torque } => engine::HingeMotor::Speed { speed, max_torque },
    }
}

fn wheel(given: &model::Wheel, handles: &Handles) -> engine::Wheel {
    let (radius, mass) = (given.radius.unwrap_or(TT_WHEEL.0), given.mass.unwrap_or(TT_WHEEL.1));
    let mut wheel = engine::Wheel::new(handles.nodes[given.node], radius, mass);
    (wheel.inertia, wheel.spin) = (given.inertia, given.spin);
    wheel.friction = friction(given.friction, wheel.friction);
    wheel.mount = given.mount.map(|mount| match mount {
        Mount::Member(member) => engine::Mount::Member(handles.members[member]),
        Mount::Body(body) => engine::Mount::Body(handles.bodies[body]),
    });
    wheel.motor = given.motor.map(|motor| match motor {
        Motor::Tt => engine::Motor::tt(),
        Motor::Custom { stall_torque, no_load_speed } => engine::Motor::new(stall_torque, no_load_speed),
        Motor::Governed { max_torque, speed } => engine::Motor::governed(max_torque, speed),
    });
    wheel.throttle = if given.motor.is_some() { given.throttle } else { 0.0 };
    wheel
}

fn servo(given: &model::Servo, handles: &Handles) -> engine::Servo {
    let stock = match given.stock {
        Some(StockServo::Micro) => engine::ServoModel::micro(),
        Some(StockServo::Standard) => engine::ServoModel::standard(),
        None => engine::ServoModel::new(0.0, 0.0, 0.0),
    };
    let mut sheet = engine::ServoModel::new(
        given.stall_torque.unwrap_or(stock.stall_torque),
        given.top_speed.unwrap_or(stock.top_speed),
        given.mass.unwrap_or(stock.mass),
    );
    sheet.proportional_band = given.law.proportional_band.unwrap_or(sheet.proportional_band);
    sheet.damping_ratio = given.law.damping_ratio.unwrap_or(sheet.damping_ratio);
    sheet.braking_share = given.law.braking_share.unwrap_or(sheet.braking_share);
    sheet.largest_lead = given.law.largest_lead.unwrap_or(sheet.largest_lead);
    sheet.largest_integral = given.law.largest_integral.unwrap_or(sheet.largest_integral);
    let mut servo =
        engine::Servo::new(handles.nodes[given.node], given.members.map(|member| handles.members[member]), sheet);
    servo.target = given.target;
    servo.range = given.range.unwrap_or(servo.range);
    servo.pid = given.pid.map(|pid| engine::Pid::new(pid.p, pid.i, pid.d));
    servo
}

fn actuator(given: &model::Actuator, handles: &Handles) -> engine::Actuator {
    let mut actuator = engine::Actuator::new(given.nodes.map(|node| handles.nodes[node]));
    actuator.target = given.target;
    actuator.force = given.max_force.unwrap_or(actuator.force);
    actuator.speed = given.top_speed.unwrap_or(actuator.speed);
    actuator.stroke = given.stroke.unwrap_or(actuator.stroke);
    actuator.mass = given.mass.unwrap_or(actuator.mass);
    actuator
}

/// The engine's refusal, at the line of the item that it names.
pub fn locate(model: &Model, error: &engine::Error) -> Problem {
    let span_of = |item: &engine::Item| -> Option<Span> {
        match item.kind {
            engine::ItemKind::Settings => Some(model.run.span),
            engine::ItemKind::Terrain => {
                Some(model.terrain.get(item.name.parse::<usize>().ok()?.checked_sub(1)?)?.span)
            }
            _ => model.span_of(&item.name),
        }
    };
    Problem { span: error.item().and_then(span_of), ..Problem::new(error.to_string()) }
}
