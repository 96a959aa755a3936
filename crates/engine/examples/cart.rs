//! Parks a motor-driven cart at a mark with a controller of your own.

use mechanica_engine::control::Controller;
use mechanica_engine::{
    Error, Material, Member, ModelBuilder, Motor, Mount, Node, NodeId, Settings, Wheel, WheelId, World,
};

const WHEEL_RADIUS: f64 = 0.0325;
const WHEEL_MASS: f64 = 0.05;

/// Sets the throttle in proportion to the distance that is left. The motors' back-EMF gives the damping.
struct Park {
    axle: NodeId,
    wheels: [WheelId; 2],
    /// Where the axle should stop, m.
    mark: f64,
    /// Throttle per metre.
    gain: f64,
}

impl Controller for Park {
    fn update(&mut self, world: &mut World) -> Result<(), Error> {
        let throttle = (self.gain * (self.mark - world.position(self.axle)[0])).clamp(-1.0, 1.0);
        self.wheels.iter().try_for_each(|&wheel| world.set_throttle(wheel, throttle))
    }
}

fn main() -> Result<(), Error> {
    let mut builder = ModelBuilder::new();
    // Walking along a terrain, the ground is on your right.
    builder.add_terrain([[-1.0, 0.0], [3.0, 0.0]]);
    let rear = builder.add_node("rear", Node::at([0.0, WHEEL_RADIUS]).with_mass(0.2));
    let front = builder.add_node("front", Node::at([0.15, WHEEL_RADIUS]).with_mass(0.2));
    let chassis = builder.add_member("chassis", Member::new([rear, front], Material::pine()));
    let wheels = [("rear wheel", rear), ("front wheel", front)].map(|(name, axle)| {
        let mut wheel = Wheel::new(axle, WHEEL_RADIUS, WHEEL_MASS);
        wheel.motor = Some(Motor::tt());
        wheel.mount = Some(Mount::Member(chassis));
        builder.add_wheel(name, wheel)
    });

    let mut world = World::new(&builder.build()?, Settings::default())?;
    let mut park = Park { axle: front, wheels, mark: 2.0, gain: 3.0 };
    while world.time() < 8.0 {
        park.update(&mut world)?;
        world.step()?;
    }

    let (place, speed) = (world.position(front)[0], world.velocity(front)[0]);
    println!("After 8 s the front axle is at {place:.4} m, moving at {speed:.4} m/s.");
    assert!((place - park.mark).abs() < 1e-3 && speed.abs() < 1e-3);
    Ok(())
}
