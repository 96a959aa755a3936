//! Handles to the nodes and parts of a model.

use std::fmt;

/// What every handle holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Key {
    /// How many of its kind were added before it. It is never used again.
    pub(crate) index: usize,
    /// A digest of its name, of where it is or what it joins, and of all that was added before it. So only the same
    /// model, built in the same way, has this stamp.
    pub(crate) stamp: u64,
}

macro_rules! handles {
    ($($part:ident, $id:ident, $words:literal, $list:ident, $one:ident, $add:ident, $find:ident;)*) => {$(
        #[doc = concat!("A [handle](crate::Handle) to one ", $words, ".")]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $id(pub(crate) Key);

        impl $id {
            /// How many of its kind were added before it, with any that have since been removed.
            pub fn index(self) -> usize {
                self.0.index
            }
        }

        impl fmt::Debug for $id {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.debug_tuple(stringify!($id)).field(&self.0.index).finish()
            }
        }
    )*};
}

all_kinds!(handles);
