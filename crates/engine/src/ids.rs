//! Handles to the nodes and parts of a model.

macro_rules! handles {
    ($($name:ident: $what:literal,)*) => {$(
        #[doc = concat!("A handle to ", $what, ", valid for the model whose builder returned it.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) usize);

        impl $name {
            /// How many of its kind were added before it.
            pub fn index(self) -> usize {
                self.0
            }
        }
    )*};
}

handles! {
    NodeId: "a node",
    MemberId: "a member",
    WheelId: "a wheel",
    ServoId: "a servo",
    ActuatorId: "a linear actuator",
    RigidJointId: "a rigid joint",
    BodyId: "a rigid body",
    HingeId: "a hinge",
    PowertrainId: "a powertrain",
    AirDragId: "the air drag on a node",
    MeshId: "two gears in mesh",
    EscapementId: "an escapement",
}
