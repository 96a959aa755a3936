//! The library's tests use this model too, and one of them opens an old saved copy, so it stays as it is.

use mechanica_engine::*;

/// A model with every kind of part but a rope, each of them at work, in the kit's environment and on rough ground.
pub fn workshop() -> ModelBuilder {
    let mut builder = ModelBuilder::new();
    builder.set_environment(Environment::kit().with_gravity_ramp(0.05));
    builder.add_terrain(height_profile(-3.0, 0.25, &Vec::from_iter((0..40).map(|step| 0.01 * f64::from(step % 3)))));
    let mut node = |name: &str, x: f64, y: f64| builder.add_node(name, Node::at([x, y]).with_mass(0.05));
    let [rear, front, roof, load] =
        [node("rear", 0.0, 0.05), node("front", 0.3, 0.05), node("roof", 0.1, 0.3), node("load", 0.3, 0.3)];
    let [elbow, hand, bead, tip] =
        [node("elbow", 2.2, 1.0), node("hand", 2.2, 1.2), node("bead", 3.1, 1.0), node("tip", 3.4, 1.0)];
    let mut pin = |name: &str, x: f64| builder.add_node(name, Node::at([x, 1.0]).supported(Support::Pin));
    let [post, shoulder, heel, big, small] =
        [pin("post", 1.9), pin("shoulder", 2.0), pin("heel", 3.0), pin("big", 4.0), pin("small", 4.3)];

    let chassis = builder.add_body("chassis", Body::new([rear, front, roof], 1.0, 0.02));
    builder.add_member("cord", Member::new([roof, load], Material::wire()));
    let driven = builder.add_wheel("driven", Wheel::new(rear, 0.05, 0.1).with_mount(Mount::Body(chassis)));
    builder.add_wheel("braked", Wheel::new(front, 0.05, 0.1).with_motor(Motor::tt()).with_mount(Mount::Body(chassis)));
    let gearbox =
        Gearbox::new([ForwardGear::new(4.0).with_shift_up(60.0), ForwardGear::new(2.0)]).with_automatic_interval(0.1);
    let engine = Powertrain::new(driven, 0.1, [[10.0, 1.0]], 100.0, gearbox).with_pedal(1.0).with_throttle_lag(0.1);
    builder.add_powertrain("engine", engine);
    builder.add_air_drag("air", AirDrag::new(roof, 1.0, 0.1));

    let mut bar = |name: &str, ends| builder.add_member(name, Member::new(ends, Material::aluminium()));
    let [base, upper, fore] =
        [bar("base", [post, shoulder]), bar("upper", [shoulder, elbow]), bar("fore", [elbow, hand])];
    builder.add_servo("servo", Servo::new(shoulder, [base, upper], ServoModel::standard()).with_target(0.5));
    builder.add_rigid_joint("weld", RigidJoint::new(elbow, [upper, fore]));
    builder.add_tether("hand-spring", Tether::new(hand, [2.3, 1.3], 2.0));

    let boom = builder.add_body("boom", Body::rod([heel, tip], 0.2));
    builder.add_hinge("pivot", Hinge::new(heel, None, boom).with_stiffness(2.0).with_motor(HingeMotor::Torque(0.1)));
    builder.add_slider("track", Slider::new(bead, Some(boom), 0.0).with_limits([-0.05, 0.2]).with_stiffness(1.0));
    builder.add_actuator("ram", Actuator::new([small, tip]).with_force(0.2).with_target(0.8));

    let [wheel, pinion] = [("wheel", big), ("pinion", small)].map(|(name, axle)| {
        Arbor::new(
            axle,
            builder.add_body(name, Body::new([axle], 0.1, 1e-3).with_spin(if axle == big { 1.0 } else { -2.0 })),
        )
    });
    // Coarse teeth, since the kit's build errors move the axles.
    builder.add_mesh("teeth", Mesh::new([Gear::new(wheel, 4, 0.1), Gear::new(pinion, 2, 0.1)]).with_backlash(0.01));
    builder.add_escapement("pallets", Escapement::new(pinion, Arbor::new(heel, boom), 10, [0.1, 0.02, 0.03]));
    builder
}
