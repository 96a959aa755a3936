//! A checked model's powertrains, air drag, gears and escapements in the engine.

use mechanica_engine::control::Command;
use mechanica_engine::{self as engine, Selector, World};

use super::assemble::Handles;
use crate::case::drivetrain::{Arbor, Drivetrain, Driving, Gauge, Gear, Powertrain};

/// The engine's handles, in the order of the model's lists.
#[derive(Clone, Default)]
pub struct DrivetrainHandles {
    powertrains: Vec<engine::PowertrainId>,
    air_drags: Vec<engine::AirDragId>,
    meshes: Vec<engine::MeshId>,
    escapements: Vec<engine::EscapementId>,
}

impl DrivetrainHandles {
    pub fn add(parts: &Drivetrain, builder: &mut engine::ModelBuilder, handles: &Handles) -> Self {
        let mut added = Self::default();
        for part in &parts.powertrains {
            added.powertrains.push(builder.add_powertrain(&part.id, powertrain(part, handles)));
        }
        for part in &parts.air_drags {
            let mut drag = engine::AirDrag::new(handles.nodes[part.node], part.coefficient, part.area);
            drag.density = part.density;
            added.air_drags.push(builder.add_air_drag(&part.id, drag));
        }
        for part in &parts.meshes {
            let mut mesh = engine::Mesh::new(part.gears.map(|index| gear(&parts.gears[index], handles)));
            mesh.backlash = part.backlash;
            added.meshes.push(builder.add_mesh(&part.id, mesh));
        }
        for part in &parts.escapements {
            let [wheel, anchor] = [part.wheel, part.anchor].map(|given| arbor(given, handles));
            let mut escapement = engine::Escapement::new(wheel, anchor, part.teeth, [part.lift, part.lock, part.drop]);
            (escapement.anchor_angle, escapement.is_clockwise) = (part.anchor_angle, part.is_clockwise);
            added.escapements.push(builder.add_escapement(&part.id, escapement));
        }
        added
    }

    pub fn command(&self, powertrain: usize, driving: Driving) -> Command {
        let powertrain = self.powertrains[powertrain];
        match driving {
            Driving::Throttle(pedal) => Command::SetPedal(powertrain, pedal),
            Driving::Gear(gear) => Command::SelectGear(powertrain, Selector::Gear(gear)),
            Driving::Automatic => Command::SelectGear(powertrain, Selector::Automatic),
        }
    }

    pub fn read(&self, world: &World, i: usize, gauge: Gauge) -> f64 {
        match gauge {
            Gauge::Gear => world.powertrain_gear(self.powertrains[i]).into(),
            Gauge::EngineSpeed => world.engine_speed(self.powertrains[i]),
            Gauge::EngineTorque => world.engine_torque(self.powertrains[i]),
            Gauge::EnginePower => world.engine_power(self.powertrains[i]),
            Gauge::WheelTorque => world.drive_torque(self.powertrains[i]),
            Gauge::Drag => world.air_drag(self.air_drags[i]),
            Gauge::MeshTorque(side) => world.mesh_torques(self.meshes[i])[side],
            Gauge::MeshSlip => world.mesh_slip(self.meshes[i]),
            Gauge::Beats => world.escapement_beats(self.escapements[i]) as f64,
        }
    }
}

fn powertrain(given: &Powertrain, handles: &Handles) -> engine::Powertrain {
    let gears = given.gears.iter().map(|given| {
        let mut gear = engine::ForwardGear::new(given.ratio);
        (gear.shift_up, gear.shift_down, gear.speed_cap) = (given.shift_up, given.shift_down, given.speed_cap);
        gear
    });
    let mut gearbox = engine::Gearbox::new(Vec::from_iter(gears));
    (gearbox.reverse, gearbox.final_drive, gearbox.efficiency) = (given.reverse, given.final_drive, given.efficiency);
    (gearbox.automatic_interval, gearbox.manual_interval) = (given.automatic_interval, given.manual_interval);
    (gearbox.gear, gearbox.is_automatic) = (given.gear, given.is_automatic);
    let wheel = handles.wheels[given.wheel];
    let mut powertrain =
        engine::Powertrain::new(wheel, given.peak_torque, &given.curve[..], given.speed_limit, gearbox);
    (powertrain.braking, powertrain.throttle_lag) = (given.braking, given.throttle_lag);
    (powertrain.pedal, powertrain.faces_left) = (given.throttle, given.faces_left);
    powertrain
}

fn arbor(given: Arbor, handles: &Handles) -> engine::Arbor {
    let node = handles.nodes[given.node];
    given.body.map_or(engine::Arbor::fixed(node), |body| engine::Arbor::new(node, handles.bodies[body]))
}

fn gear(given: &Gear, handles: &Handles) -> engine::Gear {
    let mut gear = engine::Gear::new(arbor(given.arbor, handles), given.teeth, given.module);
    gear.is_internal = given.is_internal;
    gear
}
