//! The one set of ids that nodes and parts share.

use indexmap::IndexMap;

use super::{Builder, Built};
use crate::case::parts::{self, Kind as _, Part, with_kinds};
use crate::case::problem::brief;
use crate::case::value::{At, List, Name, Pair};
use crate::case::{Problem, ProblemKind, Span, limits};

macro_rules! kinds {
    ($($(#[$doc:meta])* $key:ident: $module:ident::$kind:ident,)*) => {
        /// What an id names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum IdKind {
            Node,
            Member,
            $($kind,)*
        }

        impl IdKind {
            pub fn noun(self) -> &'static str {
                match self {
                    Self::Node => "node",
                    Self::Member => "member",
                    $(Self::$kind => parts::$module::$kind::NOUN,)*
                }
            }
        }
    };
}
with_kinds!(kinds);

/// Each id's kind, and its index among that kind.
#[derive(Default)]
pub struct Ids(IndexMap<String, (IdKind, usize)>);

impl Ids {
    pub fn add(&mut self, id: &str, span: Span, kind: IdKind, index: usize) -> Built {
        if id.trim().is_empty() || id.contains(char::is_control) || id.chars().count() > limits::ID_LENGTH {
            let rule = format!("an id has 1 to {} characters, and no control characters", limits::ID_LENGTH);
            return Err(Problem::at(span, rule));
        }
        match self.0.insert(id.into(), (kind, index)) {
            Some((other, _)) => Err(Problem::at(span, format!("another {} already has the id `{id}`", other.noun()))
                .of_kind(ProblemKind::IdTaken)),
            None => Ok(()),
        }
    }

    pub fn get(&self, id: &str, kind: IdKind) -> Option<usize> {
        self.0.get(id).filter(|found| found.0 == kind).map(|found| found.1)
    }

    pub fn of_kind(&self, kind: IdKind) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(_, found)| found.0 == kind).map(|(id, _)| id.as_str())
    }
}

impl Builder<'_> {
    /// The part of any kind that `name` refers to, with its index.
    pub(super) fn any_part(&self, name: &Name) -> Built<(usize, &dyn Part)> {
        let id = self.scope.text(name)?;
        let Some(&(kind, index)) = self.ids.0.get(&id) else {
            return Err(Problem::unknown(name.span, "part", &id, self.model.parts().iter().map(|(_, part)| part.id())));
        };
        Ok((index, self.model.part(kind, index).ok_or_else(|| mistaken(name, &id, "part", kind))?))
    }

    /// The index of the node or part that `name` refers to.
    pub(in crate::case) fn index(&self, name: &Name, kind: IdKind) -> Built<usize> {
        let id = self.scope.text(name)?;
        match self.ids.0.get(&id) {
            Some(&(found, index)) if found == kind => Ok(index),
            Some(&(found, _)) => Err(mistaken(name, &id, kind.noun(), found)),
            None => Err(Problem::unknown(name.span, kind.noun(), &id, self.ids.of_kind(kind))),
        }
    }

    /// Two different nodes or parts.
    pub(in crate::case) fn two(&self, names: &Pair, kind: IdKind, owner: &str) -> Built<[usize; 2]> {
        let [first, second] = names.both()?;
        let indices = [self.index(first, kind)?, self.index(second, kind)?];
        if indices[0] == indices[1] {
            return Err(Problem::at(names.span, format!("`{owner}` needs two different {}s", kind.noun())));
        }
        Ok(indices)
    }

    /// One or more nodes or parts.
    pub(in crate::case) fn several(&self, names: &At<List>, kind: IdKind) -> Built<Vec<usize>> {
        match names.items() {
            items if items.is_empty() => Err(Problem::at(names.span, format!("name at least one {}", kind.noun()))),
            items => items.iter().map(|name| self.index(name, kind)).collect(),
        }
    }
}

fn mistaken(name: &Name, id: &str, wanted: &str, found: IdKind) -> Problem {
    Problem::at(name.span, format!("`{}` is no {wanted}: it is the id of this model's {}", brief(id), found.noun()))
}
