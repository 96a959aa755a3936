//! A 2D physics engine for structures and machines, with the accuracy of a finite-element code.
//!
//! Describe a model with a [`ModelBuilder`], put it in a [`World`], and step it one frame at a time. Units are SI and
//! angles are radians. x is to the right, y is up, angles are counter-clockwise and tension is positive.
//!
//! ```
//! use mechanica_engine::{Material, Member, ModelBuilder, Node, Settings, Support, World};
//!
//! // A wall bracket: a level strut and a sloping tie carry 1 kg.
//! let mut builder = ModelBuilder::new();
//! let foot = builder.add_node("foot", Node::at([0.0, 0.0]).supported(Support::Pin));
//! let head = builder.add_node("head", Node::at([0.0, 0.3]).supported(Support::Pin));
//! let tip = builder.add_node("tip", Node::at([0.4, 0.0]).with_mass(1.0));
//! let strut = builder.add_member("strut", Member::new([foot, tip], Material::pine()));
//! let tie = builder.add_member("tie", Member::new([head, tip], Material::wire()));
//! let model = builder.build()?;
//!
//! let mut world = World::new(&model, Settings::default())?;
//! for _ in 0..120 {
//!     world.step()?;
//! }
//! // The tie has a slope of 3 in 5, so it carries 5/3 of the weight.
//! let weight = 9.81 * model.node_mass(tip);
//! assert!((world.member_force(tie) / weight - 5.0 / 3.0).abs() < 0.01);
//! assert!(world.member_force(strut) < 0.0);
//!
//! // Cut the tie, and the strut swings down.
//! world.cut(tie);
//! for _ in 0..12 {
//!     world.step()?;
//! }
//! assert!(world.position(tip)[1] < -0.1);
//! # Ok::<(), mechanica_engine::Error>(())
//! ```
//!
//! Runs are deterministic: the same model and commands give the same bits in every build and on every instruction set.
//! A steady step allocates nothing. To save a state and return to it, clone the [`World`].
//!
//! Parts are fixed once the model is built. A running world takes new forces, targets and terrain, and can lose members,
//! but its nodes cannot be moved or given a speed from outside.

mod contact;
pub mod control;
mod error;
mod ids;
mod model;
mod parts;
mod rows;
mod settings;
mod solver;
mod world;

pub use error::{Error, Item, ItemKind};
pub use ids::{
    ActuatorId, AirDragId, BodyId, EscapementId, HingeId, MemberId, MeshId, NodeId, PowertrainId, RigidJointId,
    ServoId, WheelId,
};
pub use model::{Environment, FailureMode, Friction, Kit, Material, Member, Model, ModelBuilder, Node, Support};
pub use parts::{
    Actuator, AirDrag, Arbor, Body, Escapement, ForwardGear, Gear, Gearbox, Hinge, HingeMotor, Mesh, Motor, Mount, Pid,
    Powertrain, RigidJoint, Selector, Servo, ServoModel, Wheel,
};
pub use settings::{Settings, Solver};
#[cfg(feature = "stage-benchmarks")]
#[doc(hidden)]
pub use solver::direct::stages::stages;
pub use solver::{Ledger, SolverCounts};
pub use world::{Breakage, BrokenPart, World, height_profile};
