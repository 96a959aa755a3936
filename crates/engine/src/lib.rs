//! A 2D physics engine for structures and machines.
