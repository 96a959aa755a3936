//! The case's [parts](crate::case::parts) in the engine: each one's definition, its readings and its command.

use mechanica_engine as engine;

use super::assemble::Handles;
use crate::case::parts::{Form, Part, slider};

#[derive(Clone, Copy)]
pub enum PartHandle {
    Slider(engine::SliderId),
}

impl PartHandle {
    pub fn add(part: &Part, builder: &mut engine::ModelBuilder, handles: &Handles) -> Self {
        match &part.form {
            Form::Slider(given) => Self::Slider(builder.add_slider(&part.id, slider(given, handles))),
        }
    }

    /// One of the part's fields.
    pub fn read(self, world: &engine::World, field: &str) -> f64 {
        match (self, field) {
            (Self::Slider(id), "slide") => world.slider(id).slide(),
            (Self::Slider(id), "speed") => world.slider(id).speed(),
            (Self::Slider(id), "force") => world.slider(id).force(),
            (Self::Slider(id), "side_force") => world.slider(id).side_force(),
            (Self::Slider(id), "motor_force") => world.slider(id).motor_force(),
            (Self::Slider(id), "torque") => world.slider(id).torque(),
            (Self::Slider(_), _) => unreachable!("a slider has no field `{field}`"),
        }
    }

    /// Gives the part an event's target.
    pub fn aim(self, world: &mut engine::World, target: f64) -> Result<(), engine::Error> {
        match self {
            Self::Slider(id) => {
                let motor = match world.slider(id).definition().motor {
                    Some(engine::SliderMotor::Speed { max_force, .. }) => {
                        engine::SliderMotor::Speed { speed: target, max_force }
                    }
                    _ => engine::SliderMotor::Force(target),
                };
                world.control(id)?.set_motor(motor)
            }
        }
    }
}

fn slider(given: &slider::Slider, handles: &Handles) -> engine::Slider {
    let (body, [x, y]) = (|body: usize| handles.bodies[body], given.direction);
    let mut slider = engine::Slider::new(handles.nodes[given.node], given.base.map(body), libm::atan2(y, x));
    (slider.carriage, slider.limits) = (given.carriage.map(body), given.limits);
    slider.motor = given.motor.map(|motor| match motor {
        slider::Motor::Force(force) => engine::SliderMotor::Force(force),
        slider::Motor::Speed { speed, max_force } => engine::SliderMotor::Speed { speed, max_force },
    });
    slider.with_stiffness(given.stiffness).with_rest_slide(given.rest_slide).with_damping(given.damping)
}
