//! Copies what changes in a run to a list of numbers, and back. One function for each type does both, so they cannot differ.

use glam::DVec2;

/// Holds only finite numbers, which every format can store.
pub(crate) struct Tape<'a> {
    written: Vec<f64>,
    /// `None` while it is written.
    unread: Option<std::slice::Iter<'a, f64>>,
}

/// A value that can be kept on a tape.
pub(crate) trait Kept {
    /// Writes the value, or replaces it with what is read. Past the end of the tape, it stays as it is.
    fn keep(&mut self, tape: &mut Tape);
}

impl Tape<'_> {
    pub fn write(keep: impl FnOnce(&mut Tape)) -> Vec<f64> {
        let mut tape = Tape { written: Vec::new(), unread: None };
        keep(&mut tape);
        tape.written
    }

    pub fn read(numbers: &[f64], keep: impl FnOnce(&mut Tape)) {
        keep(&mut Tape { written: Vec::new(), unread: Some(numbers.iter()) });
    }

    /// Keeps which variant a value is, from an example of each. Its fields are left to the caller.
    pub fn variant<T: Copy>(&mut self, value: &mut T, examples: &[T]) {
        let is_same = |example: &T| std::mem::discriminant(example) == std::mem::discriminant(value);
        let old = examples.iter().position(is_same).expect("every variant has an example");
        let mut new = old;
        new.keep(self);
        if let Some(example) = examples.get(new).filter(|_| new != old) {
            *value = *example;
        }
    }

    /// Keeps a list whose length changes in a run.
    pub fn list<T: Kept + Clone>(&mut self, list: &mut Vec<T>, blank: T) {
        let mut length = list.len();
        length.keep(self);
        // Each item takes at least one number.
        list.resize(self.unread.as_ref().map_or(length, |unread| length.min(unread.len())), blank);
        list.keep(self);
    }
}

impl Kept for f64 {
    fn keep(&mut self, tape: &mut Tape) {
        match tape.unread.as_mut().map(Iterator::next) {
            None => tape.written.push(self.clamp(f64::MIN, f64::MAX)),
            Some(Some(&number)) => *self = if number.abs() == f64::MAX { number * f64::INFINITY } else { number },
            Some(None) => {}
        }
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Kept for $type {
            fn keep(&mut self, tape: &mut Tape) {
                let mut number = *self as f64;
                number.keep(tape);
                *self = number as $type;
            }
        }
    )*};
}

whole_numbers!(u8, i32, u32, u64, usize);

impl Kept for bool {
    fn keep(&mut self, tape: &mut Tape) {
        let mut number = u8::from(*self);
        number.keep(tape);
        *self = number != 0;
    }
}

impl Kept for DVec2 {
    fn keep(&mut self, tape: &mut Tape) {
        self.x.keep(tape);
        self.y.keep(tape);
    }
}

/// Of a length that the model fixes.
impl<T: Kept> Kept for [T] {
    fn keep(&mut self, tape: &mut Tape) {
        self.iter_mut().for_each(|item| item.keep(tape));
    }
}

impl<T: Kept, const N: usize> Kept for [T; N] {
    fn keep(&mut self, tape: &mut Tape) {
        self[..].keep(tape);
    }
}

impl<T: Kept + Default> Kept for Option<T> {
    fn keep(&mut self, tape: &mut Tape) {
        let mut is_some = self.is_some();
        is_some.keep(tape);
        if is_some { self.get_or_insert_default().keep(tape) } else { *self = None }
    }
}

/// Makes a struct keep these fields, in this order. The rest follow from the model, or last only for a stage. Every field
/// must be named, so the compiler finds one that was forgotten.
macro_rules! kept {
    ($type:ty: $($field:ident),* $(; not $($other:ident),*)?) => {
        impl $crate::tape::Kept for $type {
            fn keep(&mut self, _tape: &mut $crate::tape::Tape) {
                #[allow(unused_imports, reason = "a struct may keep nothing")]
                use $crate::tape::Kept;
                let Self { $($field,)* $($($other: _,)*)? } = self;
                $($field.keep(_tape);)*
            }
        }
    };
}
