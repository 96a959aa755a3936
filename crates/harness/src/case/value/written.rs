//! Values as a file writes them, each with its place. A [`Scope`](super::Scope) gives them their meaning.
//!
//! Spans do not survive serde's `flatten`, `untagged` or `tag`, so tables are plain structs, and a key that takes
//! two shapes uses [`OrTable`] or [`List`].

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::case::Span;

/// Any value with its place in the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spanned = toml::Spanned::<T>::deserialize(deserializer)?;
        Ok(Self { span: spanned.span().into(), value: spanned.into_inner() })
    }
}

/// A TOML number, string or boolean.
#[derive(Clone, Debug, PartialEq)]
pub enum Scalar {
    Number(f64),
    Text(String),
    Flag(bool),
}

/// A bare number, or a string with a unit or arithmetic. Read it with `Scope::number` and its kin.
pub type Number = At<Scalar>;
/// `true`, `false` or a parameter. Read it with `Scope::flag`.
pub type Flag = At<Scalar>;
/// An id, a choice, or `"$parameter"`. Read it with `Scope::text` or `Scope::choice`.
pub type Name = At<Scalar>;
/// Two values in square brackets. Read it with `Scope::vector` or `Pair::both`.
pub type Pair = At<Vec<At<Scalar>>>;

/// A key that takes a plain value or a table.
#[derive(Clone, Debug)]
pub enum OrTable<Plain, Table> {
    Plain(Plain),
    Table(Table),
}

/// A key that takes one value or a list of them. One value has no place of its own, so use `At<List>::items`.
#[derive(Clone, Debug)]
pub enum List {
    One(Scalar),
    Many(Vec<At<Scalar>>),
}

impl At<List> {
    pub fn items(&self) -> Vec<At<Scalar>> {
        match &self.value {
            List::One(value) => vec![At { value: value.clone(), span: self.span }],
            List::Many(items) => items.clone(),
        }
    }
}

/// Whatever a key holds, for the types that accept several shapes.
enum Shape<Table> {
    Scalar(Scalar),
    List(Vec<At<Scalar>>),
    Table(Table),
}

struct ShapeVisitor<Table>(PhantomData<Table>);

impl<'de, Table: Deserialize<'de>> Visitor<'de> for ShapeVisitor<Table> {
    type Value = Shape<Table>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number or a string")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Shape::Scalar(Scalar::Flag(flag)))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i128<E: Error>(self, number: i128) -> Result<Self::Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
        match number.is_finite() {
            true => Ok(Shape::Scalar(Scalar::Number(number))),
            false => Err(E::custom("a number must be finite; for no limit, leave the key out")),
        }
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Shape::Scalar(Scalar::Text(text.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Shape::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        Table::deserialize(MapAccessDeserializer::new(table)).map(Shape::Table)
    }
}

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_any(ShapeVisitor::<serde::de::IgnoredAny>(PhantomData))? {
            Shape::Scalar(value) => Ok(Self::One(value)),
            Shape::List(items) => Ok(Self::Many(items)),
            Shape::Table(_) => Err(D::Error::custom("a number or a string belongs here, not a table or a date")),
        }
    }
}

impl TryFrom<List> for Scalar {
    type Error = &'static str;

    fn try_from(list: List) -> Result<Self, Self::Error> {
        match list {
            List::One(value) => Ok(value),
            List::Many(_) => Err("one value belongs here, not a list"),
        }
    }
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        List::deserialize(deserializer)?.try_into().map_err(D::Error::custom)
    }
}

impl<'de, Plain: TryFrom<List, Error: fmt::Display>, Table: Deserialize<'de>> Deserialize<'de>
    for OrTable<Plain, Table>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let list = match deserializer.deserialize_any(ShapeVisitor(PhantomData))? {
            Shape::Table(table) => return Ok(Self::Table(table)),
            Shape::Scalar(value) => List::One(value),
            Shape::List(items) => List::Many(items),
        };
        list.try_into().map(Self::Plain).map_err(D::Error::custom)
    }
}

/// A table whose keys are the user's ids, in the order of the file.
#[derive(Clone, Debug)]
pub struct Entries<T>(pub Vec<(At<String>, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table with one `name = ...` line for each entry")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Self, A::Error> {
        while let Some(entry) = table.next_entry()? {
            self.0.push(entry);
        }
        self.0.sort_by_key(|(key, _)| key.span.start);
        Ok(self)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

macro_rules! schema {
    ($type:ty, [$($parameter:ident),*], |$generator:ident| $schema:expr) => {
        impl<$($parameter: JsonSchema),*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

schema!(At<T>, [T], |generator| generator.subschema_for::<T>());
schema!(Scalar, [], |_generator| json_schema!({ "type": ["number", "string", "boolean"] }));
schema!(List, [], |generator| generator.subschema_for::<OrTable<Scalar, Vec<Scalar>>>());
schema!(OrTable<A, B>, [A, B], |generator| {
    json_schema!({ "anyOf": [generator.subschema_for::<A>(), generator.subschema_for::<B>()] })
});
schema!(Entries<T>, [T], |generator| {
    json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
});
