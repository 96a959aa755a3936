//! Textbook answers that the Mechanica engine is checked against.
//!
//! This crate shares no code, types or constants with the engine, and takes another route to each answer:
//! displacements, closed forms and minimal coordinates. Everything is in SI units, with angles in radians. x is to the
//! right, y is up, angles are counter-clockwise and tension is positive.
//!
//! ```
//! use mechanica_reference::{Material, Member, Node, Structure, Support, statics};
//!
//! let balsa = Material::named("balsa").unwrap();
//! let mut bracket = Structure::default();
//! bracket.nodes = vec![
//!     Node::new("A", [0.0, 0.0]).with_support(Support::Pin),
//!     Node::new("B", [0.0, 0.3]).with_support(Support::Pin),
//!     Node::new("C", [0.4, 0.0]).with_force([0.0, -6.0]),
//! ];
//! bracket.members = vec![Member::new("AC", [0, 2], balsa), Member::new("BC", [1, 2], balsa)];
//! bracket.gravity = 0.0;
//! assert!((statics::linear(&bracket)?.forces[1] - 10.0).abs() < 1e-12);
//! # Ok::<(), mechanica_reference::Error>(())
//! ```

mod dense;
mod error;
mod material;
mod solve;
mod structure;

pub mod statics;

pub use error::{Error, Motion, Result};
pub use material::{FailureMode, Limit, Material};
pub use structure::{KIT_HUB_MASS, MAX_FREEDOMS, MAX_MEMBERS, Member, Node, Structure, Support};

/// The acceleration of gravity unless a model states another, in m/s².
pub const GRAVITY: f64 = 9.81;
