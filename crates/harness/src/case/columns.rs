//! The columns of a model's trace. They follow from the model alone, so a check can be verified without a run.

use super::Dimension as D;
use super::beam;
use super::model::{Action, Material, Model, Support};
use super::parts::{self, Kind, with_kinds};
use super::solid::{Field, Solid};

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub dimension: D,
    pub reading: Reading,
}

macro_rules! readings {
    ($($(#[$doc:meta])* $key:ident: $module:ident::$kind:ident,)*) => {
        /// What a column holds: the index of a node, member or part, then its axis or field where there is one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reading {
            Time,
            Energy,
            Position(usize, usize),
            Velocity(usize, usize),
            Reaction(usize, usize),
            /// Of a node that a beam holds, since it was built.
            Angle(usize),
            ReactionMoment(usize),
            /// The force applied to a node that an event loads, at the frame's end.
            Load(usize, usize),
            Normal(usize),
            MemberForce(usize),
            MemberBroken(usize),
            Beam(usize, beam::Field),
            Contact(Solid, Field),
            Ledger(Entry),
            $($kind(usize, <parts::$module::$kind as Kind>::Field),)*
        }
    };
}
with_kinds!(readings);

/// What a column of the ledger holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Work,
    Dissipated,
    Error,
    Solves,
    Retries,
    Residual,
    Substeps,
    Shortfall,
}

/// No node or part has any of these fields, so one may have the id `ledger`.
const LEDGER: [(&str, D, Entry); 6] = [
    ("ledger.work", D::ENERGY, Entry::Work),
    ("ledger.dissipated", D::ENERGY, Entry::Dissipated),
    ("ledger.error", D::ENERGY, Entry::Error),
    ("ledger.solves", D::NONE, Entry::Solves),
    ("ledger.retries", D::NONE, Entry::Retries),
    ("ledger.residual", D::NONE, Entry::Residual),
];

/// For a run with an `accuracy`.
const EFFORT: [(&str, D, Entry); 2] =
    [("ledger.substeps", D::NONE, Entry::Substeps), ("ledger.shortfall", D::NONE, Entry::Shortfall)];

const CONTACT: [(&str, D, Field); 6] = [
    ("cx", D::FORCE, Field::Force(0)),
    ("cy", D::FORCE, Field::Force(1)),
    ("normal", D::FORCE, Field::Normal),
    ("contacts", D::NONE, Field::Contacts),
    ("begun", D::NONE, Field::Begun),
    ("ended", D::NONE, Field::Ended),
];

fn beam_fields(material: &Material) -> Vec<(&'static str, D, beam::Field)> {
    use beam::Field::*;
    let mut fields = vec![
        ("m1", D::TORQUE, EndMoment(0)),
        ("m2", D::TORQUE, EndMoment(1)),
        ("v1", D::FORCE, EndShear(0)),
        ("v2", D::FORCE, EndShear(1)),
        ("moment", D::TORQUE, LargestMoment),
    ];
    fields.extend(material.has_section_modulus().then_some(("stress", D::STRESS, Stress)));
    fields.push(("offset", D::LENGTH, Offset));
    fields.extend(material.can_yield().then_some(("yielded", D::ANGLE, Yielded)));
    fields
}

impl Column {
    pub fn is_of_ledger(&self) -> bool {
        matches!(self.reading, Reading::Ledger(_))
    }

    /// Whether it is of the inside of a beam, and only there for a measure to be made from.
    pub fn is_inner(&self) -> bool {
        matches!(self.reading, Reading::Beam(_, beam::Field::Inner(_)))
    }
}

impl Model {
    /// Those that a user may ask for, and then the [inner](Column::is_inner) ones.
    pub fn every_column(&self) -> Vec<Column> {
        let inner = self.beams().flat_map(|(index, member, _)| {
            self.inner_fields(member).map(move |(field, dimension)| Column {
                name: field.column_of(&member.id),
                dimension,
                reading: Reading::Beam(index, beam::Field::Inner(field)),
            })
        });
        self.columns_with_ledger().into_iter().chain(inner).collect()
    }

    /// The usual columns, and then the ledger's.
    pub fn columns_with_ledger(&self) -> Vec<Column> {
        let effort = EFFORT.into_iter().filter(|_| self.run.accuracy.is_some());
        let ledger = LEDGER.into_iter().chain(effort).map(|(name, dimension, entry)| Column {
            name: name.into(),
            dimension,
            reading: Reading::Ledger(entry),
        });
        self.columns().into_iter().chain(ledger).collect()
    }

    pub fn columns(&self) -> Vec<Column> {
        use Reading::*;
        let mut loaded = vec![false; self.nodes.len()];
        for event in &self.events {
            if let Action::Force { node, .. } = event.action {
                loaded[node] = true;
            }
        }
        let (solids, has_terrain) = (self.solids(), !self.terrain.is_empty() || !self.later_terrain.is_empty());
        let mut is_pressed = vec![has_terrain; self.nodes.len()];
        self.wheels.iter().for_each(|wheel| is_pressed[wheel.node] |= !solids.is_empty());
        let is_turned = self.held_by_beams();
        let mut columns = vec![
            Column { name: "t".into(), dimension: D::TIME, reading: Time },
            Column { name: "energy".into(), dimension: D::ENERGY, reading: Energy },
        ];
        let mut add = |id: &str, fields: &[(&str, D, Reading)]| {
            let column = |&(field, dimension, reading)| Column { name: format!("{id}.{field}"), dimension, reading };
            columns.extend(fields.iter().map(column));
        };
        for (i, node) in self.nodes.iter().enumerate() {
            add(&node.id, &[("x", D::LENGTH, Position(i, 0)), ("y", D::LENGTH, Position(i, 1))]);
            add(&node.id, &[("vx", D::SPEED, Velocity(i, 0)), ("vy", D::SPEED, Velocity(i, 1))]);
            if is_turned[i] {
                add(&node.id, &[("angle", D::ANGLE, Angle(i))]);
            }
            if node.support.is_some() {
                add(&node.id, &[("rx", D::FORCE, Reaction(i, 0)), ("ry", D::FORCE, Reaction(i, 1))]);
            }
            if node.support.is_some_and(Support::holds_rotation) {
                add(&node.id, &[("rm", D::TORQUE, ReactionMoment(i))]);
            }
            if is_pressed[i] {
                add(&node.id, &[("normal", D::FORCE, Normal(i))]);
            }
            if loaded[i] {
                add(&node.id, &[("fx", D::FORCE, Load(i, 0)), ("fy", D::FORCE, Load(i, 1))]);
            }
        }
        for (i, member) in self.members.iter().enumerate() {
            add(&member.id, &[("force", D::FORCE, MemberForce(i)), ("broken", D::NONE, MemberBroken(i))]);
            if member.bending.is_some() {
                for (name, dimension, field) in beam_fields(&self.materials[member.material]) {
                    add(&member.id, &[(name, dimension, Beam(i, field))]);
                }
            }
        }
        self.parts().into_iter().for_each(|(index, part)| add(part.id(), &part.readings(index)));
        for solid in solids {
            // A wheel's normal force is its node's.
            let fields = if let Solid::Wheel(_) = solid { &CONTACT[..2] } else { &CONTACT };
            let readings = fields.iter().map(|&(name, dimension, field)| (name, dimension, Contact(solid, field)));
            add(solid.id(self), &Vec::from_iter(readings));
        }
        columns
    }
}
