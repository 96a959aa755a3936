//! Every quantity that the engine could have wrong. A new one is a line here; the suite then fails until a check
//! notices it.

use mechanica_engine as engine;

use crate::case::model::{self, Action, HingeMotor, Model, Motor, StockMaterial, StockServo};
use crate::run::TT_WHEEL;

type Places = Box<dyn for<'a> Fn(&'a mut Model) -> Vec<&'a mut f64> + Sync>;
type ServoField = fn(&mut model::Servo) -> &mut Option<f64>;

pub struct Quantity {
    pub group: &'static str,
    pub name: String,
    /// Whether it shows only when something breaks.
    pub is_limit: bool,
    /// Where it is in a model, once any value from the catalogue is written in.
    places: Places,
}

impl Quantity {
    pub fn is_in(&self, model: &mut Model) -> bool {
        (self.places)(model).iter().any(|value| **value != 0.0)
    }

    pub fn multiply(&self, model: &mut Model, factor: f64) {
        (self.places)(model).into_iter().for_each(|value| *value *= factor);
    }
}

#[derive(Default)]
pub(super) struct List {
    group: &'static str,
    all: Vec<Quantity>,
}

impl List {
    pub fn add(&mut self, name: &str, places: impl for<'a> Fn(&'a mut Model) -> Vec<&'a mut f64> + Sync + 'static) {
        self.all.push(Quantity { group: self.group, name: name.into(), is_limit: false, places: Box::new(places) });
    }

    /// A quantity that each of some `parts` may have.
    pub fn each<Part: 'static>(
        &mut self,
        name: &str,
        parts: fn(&mut Model) -> &mut [Part],
        place: impl for<'a> Fn(&'a mut Part) -> Option<&'a mut f64> + Sync + 'static,
    ) {
        self.add(name, move |model| parts(model).iter_mut().filter_map(&place).collect());
    }
}

/// The place of a value that the case leaves to the engine's catalogue.
fn unstated<T>(place: &mut Option<T>, value: T) -> Option<&mut T> {
    place.is_none().then(|| place.insert(value))
}

pub fn all() -> Vec<Quantity> {
    let mut list = List::default();
    let groups: [(_, fn(&mut List)); _] = [
        ("World and kit", world),
        ("Materials", materials),
        ("Friction", friction),
        ("Machines", machines),
        ("Bodies", bodies),
        ("Drivetrains", super::drivetrain::fill),
        ("Other parts", other_parts),
    ];
    for (group, fill) in groups {
        list.group = group;
        fill(&mut list);
    }
    list.all
}

fn other_parts(list: &mut List) {
    for name in crate::case::parts::constants() {
        list.add(name, move |model| model.parts.iter_mut().flat_map(|part| part.form.constant(name)).collect());
    }
}

fn world(list: &mut List) {
    list.add("gravity", |model| vec![&mut model.world.gravity]);
    list.add("drag", |model| vec![&mut model.world.drag]);
    list.each("node mass", |model| &mut model.nodes, |node| Some(&mut node.mass));
    list.add("node force", |model| {
        let later = model.events.iter_mut().filter_map(|event| match &mut event.action {
            Action::Force { force, .. } => Some(force),
            _ => None,
        });
        model.nodes.iter_mut().map(|node| &mut node.force).chain(later).flatten().collect()
    });
    list.add("gravity ramp", |model| vec![&mut model.world.gravity_ramp]);
    list.add("hub mass", |model| vec![&mut model.world.hub_mass]);
    list.add("hub radius", |model| vec![&mut model.world.hub_radius]);
    list.add("roller travel", |model| model.world.roller_travel.iter_mut().collect());
}

type MaterialField = (&'static str, fn(&mut model::Material) -> &mut Option<f64>, fn(&engine::Material) -> Option<f64>);

const PROPERTIES: [MaterialField; 4] = [
    ("modulus", |it| &mut it.youngs_modulus, |it| Some(it.youngs_modulus)),
    ("area", |it| &mut it.area, |it| Some(it.area)),
    ("density", |it| &mut it.density, |it| Some(it.density)),
    ("damping", |it| &mut it.damping, |it| Some(it.damping)),
];
const LIMITS: [MaterialField; 5] = [
    ("second moment", |it| &mut it.second_moment, |it| it.second_moment),
    ("tensile strength", |it| &mut it.tensile_strength, |it| it.tensile_strength),
    ("crushing strength", |it| &mut it.crushing_strength, |it| it.crushing_strength),
    ("bending strength", |it| &mut it.bending_strength, |it| it.bending_strength),
    ("section modulus", |it| &mut it.section_modulus, |it| it.section_modulus),
];

fn materials(list: &mut List) {
    let catalogue = [
        ("balsa", StockMaterial::Balsa, engine::Material::balsa()),
        ("pine", StockMaterial::Pine, engine::Material::pine()),
        ("aluminium", StockMaterial::Aluminium, engine::Material::aluminium()),
        ("wire", StockMaterial::Wire, engine::Material::wire()),
    ];
    for (material, stock, values) in catalogue {
        for (index, (field, place, read)) in PROPERTIES.into_iter().chain(LIMITS).enumerate() {
            let Some(value) = read(&values) else { continue };
            list.each(
                &format!("{material} {field}"),
                |model| &mut model.materials,
                move |it| if it.stock == Some(stock) { unstated(place(it), value) } else { None },
            );
            list.all.last_mut().into_iter().for_each(|added| added.is_limit = index >= PROPERTIES.len());
        }
    }
    for (field, place, _) in PROPERTIES {
        list.each(&format!("stated {field}"), |model| &mut model.materials, move |it| place(it).as_mut());
    }
}

fn friction(list: &mut List) {
    let node = engine::Node::at([0.0; 2]);
    let wheel = engine::Wheel::new(any_node(), 1.0, 1.0).friction;
    let [node, wheel] = [node.friction, wheel].map(|it| [it.sticking, it.sliding]);
    for (index, kind) in ["static", "kinetic"].into_iter().enumerate() {
        list.each(
            &format!("node {kind} friction"),
            |model| if model.terrain.is_empty() { &mut [] } else { &mut model.nodes },
            move |it| Some(&mut unstated(&mut it.friction, node)?[index]),
        );
        list.each(
            &format!("wheel {kind} friction"),
            |model| if model.terrain.is_empty() { &mut [] } else { &mut model.wheels },
            move |it| Some(&mut unstated(&mut it.friction, wheel)?[index]),
        );
    }
}

/// A part's defaults can only be read from a part, which needs a node.
fn any_node() -> engine::NodeId {
    engine::ModelBuilder::new().add_node("", engine::Node::at([0.0; 2]))
}

/// The stall torque and the no-load speed of a wheel's `tt` motor.
fn tt_motor(wheel: &mut model::Wheel) -> Option<[&mut f64; 2]> {
    let (motor, tt) = (wheel.motor.as_mut().filter(|motor| **motor == Motor::Tt)?, engine::Motor::tt());
    *motor = Motor::Custom { stall_torque: tt.stall_torque, no_load_speed: tt.no_load_speed };
    let Motor::Custom { stall_torque, no_load_speed } = motor else { return None };
    Some([stall_torque, no_load_speed])
}

fn machines(list: &mut List) {
    let wheels: fn(&mut Model) -> &mut [model::Wheel] = |model| &mut model.wheels;
    list.each("tt stall torque", wheels, |it| tt_motor(it).map(|[torque, _]| torque));
    list.each("tt no-load speed", wheels, |it| tt_motor(it).map(|[_, speed]| speed));
    list.each("tt wheel radius", wheels, |it| unstated(&mut it.radius, TT_WHEEL.0));
    list.each("tt wheel mass", wheels, |it| unstated(&mut it.mass, TT_WHEEL.1));
    list.each("wheel inertia", wheels, |it| {
        let disc = 0.5 * it.mass.unwrap_or(TT_WHEEL.1) * it.radius.unwrap_or(TT_WHEEL.0).powi(2);
        Some(it.inertia.get_or_insert(disc))
    });

    let servos: fn(&mut Model) -> &mut [model::Servo] = |model| &mut model.servos;
    for (name, stock, sheet) in [
        ("micro", StockServo::Micro, engine::ServoModel::micro()),
        ("standard", StockServo::Standard, engine::ServoModel::standard()),
    ] {
        let fields: [(_, ServoField, _); _] = [
            ("torque", |it| &mut it.stall_torque, sheet.stall_torque),
            ("speed", |it| &mut it.top_speed, sheet.top_speed),
            ("mass", |it| &mut it.mass, sheet.mass),
        ];
        for (field, place, value) in fields {
            list.each(&format!("{name} servo {field}"), servos, move |it| {
                if it.stock == Some(stock) { unstated(place(it), value) } else { None }
            });
        }
    }
    let law = engine::ServoModel::micro();
    list.each("servo proportional band", servos, move |it| {
        unstated(&mut it.law.proportional_band, law.proportional_band)
    });
    list.each("servo damping ratio", servos, move |it| unstated(&mut it.law.damping_ratio, law.damping_ratio));
    list.each("servo braking share", servos, move |it| unstated(&mut it.law.braking_share, law.braking_share));
    list.each("servo largest lead", servos, move |it| unstated(&mut it.law.largest_lead, law.largest_lead));
    list.each("servo largest integral", servos, move |it| unstated(&mut it.law.largest_integral, law.largest_integral));
    list.each("servo P", servos, |it| Some(&mut it.pid.as_mut()?.p));
    list.each("servo I", servos, |it| Some(&mut it.pid.as_mut()?.i));
    list.each("servo D", servos, |it| Some(&mut it.pid.as_mut()?.d));

    let actuators: fn(&mut Model) -> &mut [model::Actuator] = |model| &mut model.actuators;
    let stock = engine::Actuator::new([any_node(); 2]);
    list.each("actuator force", actuators, move |it| unstated(&mut it.max_force, stock.force));
    list.each("actuator speed", actuators, move |it| unstated(&mut it.top_speed, stock.speed));
    list.each("actuator stroke", actuators, move |it| unstated(&mut it.stroke, stock.stroke));
    list.each("actuator mass", actuators, move |it| unstated(&mut it.mass, stock.mass));
}

fn bodies(list: &mut List) {
    let bodies: fn(&mut Model) -> &mut [model::Body] = |model| &mut model.bodies;
    list.each("body mass", bodies, |it| Some(&mut it.mass));
    list.each("body inertia", bodies, |it| it.inertia.as_mut());

    let hinges: fn(&mut Model) -> &mut [model::Hinge] = |model| &mut model.hinges;
    list.each("hinge stiffness", hinges, |it| Some(&mut it.stiffness));
    list.each("hinge rest angle", hinges, |it| Some(&mut it.rest_angle));
    list.each("hinge damping", hinges, |it| Some(&mut it.damping));
    list.add("hinge limits", |model| model.hinges.iter_mut().flat_map(|it| &mut it.limits).flatten().collect());
    list.each("hinge motor torque", hinges, |it| match it.motor.as_mut()? {
        HingeMotor::Torque(torque) => Some(torque),
        HingeMotor::Speed { .. } => None,
    });
    for (index, field) in ["speed", "limit"].into_iter().enumerate() {
        list.each(&format!("hinge motor {field}"), hinges, move |it| match it.motor.as_mut()? {
            HingeMotor::Speed { speed, max_torque } => [speed, max_torque].into_iter().nth(index),
            HingeMotor::Torque(_) => None,
        });
        list.each(
            &format!("governed motor {field}"),
            |model| &mut model.wheels,
            move |it| match it.motor.as_mut()? {
                Motor::Governed { speed, max_torque } => [speed, max_torque].into_iter().nth(index),
                _ => None,
            },
        );
    }
}
