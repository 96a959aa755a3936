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
//! A steady step allocates nothing. To return to a state, clone the [`World`]; `clone_from` reuses its memory.
//!
//! | To | See |
//! |---|---|
//! | List, find and read every part | [`View`], [`World::positions`], [`World::terrain`] |
//! | Make members bend, buckle and yield | [`Bending`], [`BeamView`], [`Section`] |
//! | Drive a motor or a servo | [`World::control`] |
//! | Make parts touch, and see where they do | [`Shape`], [`World::contacts`], [`World::ray_hit`] |
//! | Push things about | [`World::set_force`], [`World::apply_impulse`], [`World::set_velocity`], [`Tether`] |
//! | Add, remove and move things in a run | [`World::edit`] |
//! | Attach and release ropes and hinges | [`World::attach`], [`World::release`] |
//! | Step, reset and read thousands of worlds on all cores | [`Batch`] |
//! | Tell whether a handle is still good | [`Handle`] |
//! | Save and load | `World::save` and `World::load`, with the feature `serde` |

#[macro_use(macro_rules_derive)]
extern crate macro_rules_attribute;

// Each module uses only those above it.
#[macro_use]
mod clone_in_place;

#[macro_use]
mod kinds;

#[macro_use]
mod tape;

mod error;
mod ids;

mod rows;
mod settings;

mod layout;

mod contact;
mod parts;

mod model;

mod solver;

mod world;

mod batch;
pub mod control;

pub use batch::{Batch, Status, Task};
pub use error::{Error, Item};
pub use kinds::ItemKind;
pub use layout::{Environment, FailureMode, Friction, Kit, Material, Section};
pub use model::{Model, ModelBuilder};
pub use parts::public::*;
pub use settings::{Settings, Solver};
#[cfg(feature = "stage-benchmarks")]
#[doc(hidden)]
pub use solver::direct::stages::stages;
pub use solver::{Effort, Ledger, SolverCounts};
pub use world::{Breakage, BrokenPart, Contact, Coupling, Edit, RayHit, Touching, World, height_profile};

macro_rules! export_handles {
    ($($part:ident, $id:ident, $words:literal, $list:ident, $one:ident, $add:ident, $find:ident;)*) => {
        pub use ids::{$($id),*};
    };
}

all_kinds!(export_handles);
