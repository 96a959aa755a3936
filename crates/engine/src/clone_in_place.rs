//! Copies a running world over another of the same model, with no allocation.

/// Implements `Clone` with a `clone_from` that reuses the memory of each field. The usual derive makes a whole new value.
/// Every struct that holds a list of a running world needs this one.
macro_rules! CloneInPlace {
    ($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$_meta:meta])* $_vis:vis $field:ident: $type:ty),* $(,)? }) => {
        CloneInPlace!($name: $($field)*);
    };
    ($(#[$meta:meta])* $vis:vis struct $name:ident($_vis:vis $type:ty);) => {
        CloneInPlace!($name: 0);
    };
    ($name:ident: $($field:tt)*) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
