//! Textbook answers that the engine is checked against.
