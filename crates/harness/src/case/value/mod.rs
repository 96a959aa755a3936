//! Numbers with units, arithmetic and parameters: from what a file writes to SI.

mod dimension;
mod expression;
mod functions;
mod scope;
#[cfg(test)]
mod tests;
mod units;
mod written;

pub use dimension::{Dimension, Exact, Quantity};
pub use expression::{DECIMAL_COMMA, leading_name, unit};
pub use scope::{Scope, Value, folded};
pub use written::{At, Entries, Flag, List, Name, Number, OrTable, Pair, Scalar};
