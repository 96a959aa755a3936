//! Parts that have one file each, with their table, their checks, and all that the harness must know of them.
//!
//! Each is a line in the list below, and implements [`Kind`], which has no defaults. So the compiler names whatever a
//! new part leaves out.

pub mod slider;

use glam::DVec2;

use super::build::{Builder, Built};
use super::file::CaseFile;
use super::model::Vector;
use super::value::{At, Entries};
use super::{Dimension, Span};

/// A column of a part's trace: its name after the id, and its dimension.
pub type Field = (&'static str, Dimension);
/// A feature that some case must gate: its name, what it is, and whether a part has it.
pub type Feature<T> = (&'static str, &'static str, fn(&T) -> bool);
/// A constant whose error some gate must notice: its name, and its places in a part.
pub type Constant<T> = (&'static str, fn(&mut T) -> Vec<&mut f64>);

/// Where the nodes and bodies are, as the laws read that from a run.
pub trait Pose {
    fn position(&self, node: usize) -> DVec2;
    /// Of a body's centre, and its angle.
    fn frame(&self, body: usize) -> (DVec2, f64);
}

/// What the laws of mechanics need of a part, worked out apart from the engine.
#[derive(Default)]
pub struct Account {
    /// Elastic, J.
    pub energy: f64,
    /// The mean force that it takes from the ground, N.
    pub ground_force: DVec2,
    /// How far it is from each length (m) and each angle (rad) that it must hold, with the words that lead up to that.
    pub misfits: Vec<(&'static str, Dimension, f64)>,
}

pub trait Kind: Sized + 'static {
    type Table;
    /// In messages, for one and for several.
    const NOUNS: [&'static str; 2];
    const FEATURES: &'static [Feature<Self>];
    const CONSTANTS: &'static [Constant<Self>];

    fn tables(file: &CaseFile) -> &Entries<Self::Table>;
    fn read(id: &At<String>, table: &Self::Table, builder: &Builder) -> Built<Self>;
    fn fields(&self) -> Vec<Field>;
    /// The node on which drawings mark it.
    fn node(&self) -> usize;
    /// Those whose turning it acts on.
    fn bodies(&self) -> Vec<usize>;
    /// The dimension of an event's `target`, if it takes one.
    fn target(&self) -> Option<Dimension>;
    /// Follows the model's mirror and turn, which take each direction to another.
    fn transform(&mut self, direction: &dyn Fn(Vector) -> Vector);
    /// `reading` gives one of its fields, by name.
    fn account(&self, start: &dyn Pose, now: &dyn Pose, reading: &dyn Fn(&'static str) -> f64) -> Account;
}

/// A checked part.
#[derive(Clone, Debug)]
pub struct Part {
    pub id: String,
    pub span: Span,
    pub form: Form,
}

macro_rules! kinds {
    ($($kind:ident: $form:ty,)*) => {
        #[derive(Clone, Debug)]
        pub enum Form {
            $($kind($form),)*
        }

        impl Builder<'_> {
            pub(super) fn parts(&mut self) -> Built {
                $(for (id, table) in &<$form>::tables(self.file).0 {
                    let form = Form::$kind(<$form>::read(id, table, self)?);
                    self.add_part(Part { id: id.value.clone(), span: id.span, form })?;
                })*
                Ok(())
            }
        }

        /// Every kind's features, each with what it is.
        pub fn features() -> impl Iterator<Item = (&'static str, &'static str)> {
            [$(<$form>::FEATURES.iter().map(|it| (it.0, it.1)).collect::<Vec<_>>()),*].into_iter().flatten()
        }

        /// The names of every kind's constants.
        pub fn constants() -> impl Iterator<Item = &'static str> {
            [$(<$form>::CONSTANTS.iter().map(|it| it.0).collect::<Vec<_>>()),*].into_iter().flatten()
        }

        impl Form {
            pub fn nouns(&self) -> [&'static str; 2] {
                match self { $(Self::$kind(_) => <$form>::NOUNS,)* }
            }

            pub fn has_feature(&self, name: &str) -> bool {
                match self { $(Self::$kind(it) => <$form>::FEATURES.iter().any(|(own, _, has)| *own == name && has(it)),)* }
            }

            pub fn constant(&mut self, name: &str) -> Vec<&mut f64> {
                match self {
                    $(Self::$kind(it) => <$form>::CONSTANTS.iter().find(|own| own.0 == name).map_or(Vec::new(), |own| own.1(it)),)*
                }
            }

            pub fn fields(&self) -> Vec<Field> {
                match self { $(Self::$kind(it) => it.fields(),)* }
            }

            pub fn node(&self) -> usize {
                match self { $(Self::$kind(it) => it.node(),)* }
            }

            pub fn bodies(&self) -> Vec<usize> {
                match self { $(Self::$kind(it) => it.bodies(),)* }
            }

            pub fn target(&self) -> Option<Dimension> {
                match self { $(Self::$kind(it) => it.target(),)* }
            }

            pub fn transform(&mut self, direction: &dyn Fn(Vector) -> Vector) {
                match self { $(Self::$kind(it) => it.transform(direction),)* }
            }

            pub fn account(&self, start: &dyn Pose, now: &dyn Pose, reading: &dyn Fn(&'static str) -> f64) -> Account {
                match self { $(Self::$kind(it) => it.account(start, now, reading),)* }
            }
        }
    };
}

kinds! {
    Slider: slider::Slider,
}
