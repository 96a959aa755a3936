//! A pole of 1 m and 0.1 kg stands on a cart of 1 kg. The action is the force on the cart, 50 times a second.

use mechanica_engine::{
    Body, BodyId, Error, ModelBuilder, Node, NodeId, Settings, Slider, SliderId, SliderMotor, Task, World,
};

/// The cart's place (m) and speed (m/s), and the pole's angle (rad) and spin (rad/s).
pub const OBSERVATIONS: usize = 4;

pub struct CartPole {
    rail: SliderId,
    pole: BodyId,
    tip: NodeId,
    /// From 0 to 1. It picks the knock that each run starts with.
    phase: f64,
}

pub fn cart_poles(count: u32, substeps: u32) -> Result<impl Iterator<Item = (World, CartPole)>, Error> {
    let mut builder = ModelBuilder::new();
    let cart = builder.add_node("cart", Node::at([0.0, 0.0]).with_mass(1.0));
    let tip = builder.add_node("tip", Node::at([0.0, 1.0]));
    let pole = builder.add_body("pole", Body::rod([cart, tip], 0.1));
    let rail = builder.add_slider("rail", Slider::new(cart, None, 0.0).with_motor(SliderMotor::Force(0.0)));
    let world = World::new(&builder.build()?, Settings::default().with_frame_rate(50.0).with_substeps(substeps))?;
    let task = move |index| CartPole { rail, pole, tip, phase: f64::from(index) / f64::from(count) };
    Ok((0..count).map(move |index| (world.clone(), task(index))))
}

impl Task for CartPole {
    fn begin(&mut self, world: &mut World) -> Result<(), Error> {
        // Steps of the golden ratio spread evenly.
        self.phase = (self.phase + 0.618_033_988_75).fract();
        world.apply_impulse(self.tip, [0.002 * (self.phase - 0.5), 0.0])
    }

    fn act(&mut self, world: &mut World, action: &[f64]) -> Result<(), Error> {
        world.control(self.rail)?.set_motor(SliderMotor::Force(action[0]))
    }

    fn is_done(&mut self, world: &World) -> bool {
        world.body(self.pole).angle().abs() > 12_f64.to_radians() || world.slider(self.rail).slide().abs() > 2.4
    }

    fn observe(&self, world: &World, observation: &mut [f64]) {
        let (cart, pole) = (world.slider(self.rail), world.body(self.pole));
        observation.copy_from_slice(&[cart.slide(), cart.speed(), pole.angle(), pole.spin()]);
    }
}

/// Pushes each cart under its pole. The gain, in N/rad, grows with the world's index, from 0 to 40.
pub fn choose_actions(observations: &[f64], actions: &mut [f64]) {
    let spacing = 40.0 / actions.len() as f64;
    for (index, (action, [_, _, angle, spin])) in actions.iter_mut().zip(observations.as_chunks().0).enumerate() {
        *action = -spacing * index as f64 * (angle + 0.2 * spin);
    }
}
