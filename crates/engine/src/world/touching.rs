//! The contacts of shapes and solid members over a frame: their forces, and when they begin and end.

use super::World;
use crate::contact::Press;
use crate::ids::{BodyId, MemberId, NodeId, WheelId};
use crate::layout::Owner;
use crate::parts::{Definitions, Pressures};

/// What a contact, a ray or a point can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Touching {
    /// The ground.
    Terrain,
    /// A node's hub.
    Node(NodeId),
    /// A wheel.
    Wheel(WheelId),
    /// A bar or cable.
    Member(MemberId),
    /// Any of a body's shapes.
    Body(BodyId),
}

/// Two parts that pressed on each other, from [`World::contacts`]. Forces are means over the last frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Contact {
    /// In the order of [`Touching`], so the terrain comes first.
    pub parts: [Touching; 2],
    /// The centre of pressure, m.
    pub point: [f64; 2],
    /// A unit vector from the first part to the second.
    pub normal: [f64; 2],
    /// On the second part, with friction; N.
    pub force: [f64; 2],
    /// N.
    pub normal_force: f64,
    /// Whether they did not press in the frame before.
    pub has_begun: bool,
    /// Whether they pressed only in the frame before. The forces are then 0, and the point is where they last pressed.
    pub has_ended: bool,
}

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug, Default)]
pub(super) struct Report {
    /// In ascending order of their parts.
    pub contacts: Vec<Contact>,
    pub pressures: Pressures,
    presses: Vec<([Touching; 2], usize, Press)>,
    between_parts: Vec<([Touching; 2], usize, Press)>,
    last: Vec<Contact>,
}

impl Touching {
    pub(super) fn of(owner: Owner, definitions: &Definitions) -> Self {
        match owner {
            Owner::Wheel(index) => Self::Wheel(WheelId(definitions.wheels.entries[index].key)),
            Owner::Member(index) => Self::Member(MemberId(definitions.members.entries[index].key)),
            Owner::Body(index) => Self::Body(BodyId(definitions.bodies.entries[index].key)),
        }
    }

    fn owner(self, definitions: &Definitions) -> Option<Owner> {
        match self {
            Self::Terrain | Self::Node(_) => None,
            Self::Wheel(wheel) => definitions.position(wheel).map(Owner::Wheel),
            Self::Member(member) => definitions.position(member).map(Owner::Member),
            Self::Body(body) => definitions.position(body).map(Owner::Body),
        }
    }
}

impl Contact {
    fn new(parts: [Touching; 2], press: Press, has_begun: bool) -> Self {
        let (point, normal) = ((press.places / press.weights).into(), press.normals.normalize_or_zero().into());
        let (force, normal_force) = (press.force.into(), press.normal_force);
        Self { parts, point, normal, force, normal_force, has_begun, has_ended: false }
    }

    fn ended(&self) -> Self {
        Self { force: [0.0; 2], normal_force: 0.0, has_begun: false, has_ended: true, ..*self }
    }
}

impl Report {
    /// Takes the place of the last frame's contacts.
    fn renew(&mut self) {
        self.presses.sort_unstable_by_key(|&(parts, place, _)| (parts, place));
        std::mem::swap(&mut self.contacts, &mut self.last);
        self.contacts.clear();
        let mut last = self.last.iter().filter(|contact| !contact.has_ended).peekable();
        for presses in self.presses.chunk_by(|a, b| a.0 == b.0) {
            let (parts, press) = (presses[0].0, presses.iter().map(|it| it.2).fold(Press::default(), Press::plus));
            self.contacts.extend(std::iter::from_fn(|| last.next_if(|it| it.parts < parts)).map(Contact::ended));
            self.contacts.push(Contact::new(parts, press, last.next_if(|it| it.parts == parts).is_none()));
        }
        self.contacts.extend(last.map(Contact::ended));
    }

    /// Sums the contacts for each part.
    pub fn sum(&mut self, definitions: &Definitions) {
        self.pressures.clear(definitions);
        for contact in &self.contacts {
            for (part, sign) in contact.parts.into_iter().zip([-1.0, 1.0]) {
                let force = contact.force.map(|it| sign * it).into();
                part.owner(definitions).into_iter().for_each(|it| self.pressures.add(it, force, contact.normal_force));
            }
        }
    }
}

impl World {
    /// Each two parts that pressed on each other in the last frame or the one before, if one of them is a body's shape or a
    /// solid member. They are in ascending order of their parts.
    ///
    /// ```
    /// use mechanica_engine::{Body, ModelBuilder, Settings, Shape, Touching, World};
    ///
    /// let mut builder = ModelBuilder::new();
    /// builder.add_terrain([[-5.0, 0.0], [5.0, 0.0]]);
    /// let ball = builder.add_body("ball", Body::solid([Shape::circle([0.0, 1.1], 0.1)], 1.0));
    /// let mut world = World::new(&builder.build()?, Settings::default())?;
    /// while world.contacts().next().is_none() {
    ///     world.step()?;
    /// }
    /// // A fall of 1 m takes 0.452 s.
    /// let landing = world.contacts().next().unwrap();
    /// assert!(landing.has_begun && landing.parts == [Touching::Terrain, Touching::Body(ball)]);
    /// assert!((world.time() - 0.452).abs() < 1.0 / 60.0);
    /// # Ok::<(), mechanica_engine::Error>(())
    /// ```
    pub fn contacts(&self) -> impl ExactSizeIterator<Item = Contact> + Clone {
        self.report.contacts.iter().copied()
    }

    pub(super) fn report_contacts(&mut self) {
        let (definitions, report) = (&*self.model.definitions, &mut self.report);
        report.presses.clear();
        for (place, (first, second, press)) in self.system.contacts.presses().enumerate() {
            let first = Touching::of(first, definitions);
            match second {
                Some(second) => report.between_parts.push(([first, Touching::of(second, definitions)], place, press)),
                None => report.presses.push(([Touching::Terrain, first], place, press.reversed())),
            }
        }
        // With the terrain's first, they are as a rule in order already.
        report.presses.append(&mut report.between_parts);
        if !(report.presses.is_empty() && report.contacts.is_empty()) {
            report.renew();
            report.sum(definitions);
        }
    }
}
