//! The one list of the kinds of part. Handles, the `add_` and `find_` methods, and every walk over the parts follow from it.

/// Calls a macro with one line for each kind: its definition, its handle, its name in messages, and the names of its list
/// and of its methods. Parts are visited in this order.
macro_rules! part_kinds {
    ($callback:ident $(, $($first:tt)*)?) => {
        $callback! {
            $($($first)*)?
            Body, BodyId, "body", bodies, body, add_body, find_body;
            Hinge, HingeId, "hinge", hinges, hinge, add_hinge, find_hinge;
            Actuator, ActuatorId, "actuator", actuators, actuator, add_actuator, find_actuator;
            RigidJoint, RigidJointId, "rigid joint", rigid_joints, rigid_joint, add_rigid_joint, find_rigid_joint;
            Servo, ServoId, "servo", servos, servo, add_servo, find_servo;
            Wheel, WheelId, "wheel", wheels, wheel, add_wheel, find_wheel;
            Powertrain, PowertrainId, "powertrain", powertrains, powertrain, add_powertrain, find_powertrain;
            AirDrag, AirDragId, "air drag", air_drags, drag, add_air_drag, find_air_drag;
            Mesh, MeshId, "mesh", meshes, mesh, add_mesh, find_mesh;
            Escapement, EscapementId, "escapement", escapements, escapement, add_escapement, find_escapement;
            Slider, SliderId, "slider", sliders, slider, add_slider, find_slider;
            Tether, TetherId, "tether", tethers, tether, add_tether, find_tether;
            Rope, RopeId, "rope", ropes, rope, add_rope, find_rope;
        }
    };
}

/// The same, with nodes and members first.
macro_rules! all_kinds {
    ($callback:ident) => {
        part_kinds! {
            $callback,
            Node, NodeId, "node", nodes, node, add_node, find_node;
            Member, MemberId, "member", members, member, add_member, find_member;
        }
    };
}

/// The kinds of thing that an [`Error`](crate::Error) can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum ItemKind {
    Environment,
    Settings,
    Terrain,
    Node,
    Member,
    Wheel,
    Servo,
    Actuator,
    RigidJoint,
    Body,
    Hinge,
    Powertrain,
    AirDrag,
    Mesh,
    Escapement,
    Controller,
    Slider,
    Tether,
    Rope,
    Batch,
}

macro_rules! words {
    ($($part:ident, $id:ident, $words:literal, $list:ident, $one:ident, $add:ident, $find:ident;)*) => {
        impl ItemKind {
            pub(crate) fn words(self) -> &'static str {
                match self {
                    Self::Environment => "environment",
                    Self::Settings => "settings",
                    Self::Terrain => "terrain",
                    Self::Controller => "controller",
                    Self::Batch => "batch",
                    $(Self::$part => $words,)*
                }
            }
        }
    };
}

all_kinds!(words);

/// Gives a definition a chained setter for each of these fields. `Some` marks an optional one.
macro_rules! setters {
    ($part:ident { $($setter:ident($field:ident: $type:ty) $(-> $some:ident)?,)* }) => {
        impl $part {$(
            #[doc = concat!("The same, with [`", stringify!($field), "`](Self::", stringify!($field), ") set.")]
            #[must_use]
            pub fn $setter(mut self, $field: $type) -> Self {
                #[allow(unused_parens, reason = "they are those of `Some`")]
                let value = $($some)?($field);
                self.$field = value;
                self
            }
        )*}
    };
}
