//! Every random choice is a die with a name, whose lowest face gives the simplest model. A die does not depend on which
//! others are thrown, so a model shrinks by turning one down while the rest of it stays as it was.

use std::cell::RefCell;

use indexmap::IndexMap;

use crate::case::Random;
use crate::results::text::rounded;

const FACES: u8 = 100;

#[derive(Clone)]
pub struct Dice {
    seed: u64,
    /// What tells this model from the others of its seed.
    key: String,
    /// The dice thrown so far.
    faces: RefCell<IndexMap<String, u8>>,
}

impl Dice {
    pub fn new(seed: u64, key: String) -> Self {
        Self { seed, key, faces: RefCell::default() }
    }

    /// The dice of one node or part.
    pub fn of(&self, owner: &str) -> Hand<'_> {
        Hand { dice: self, owner: owner.into() }
    }

    /// The name and face of the die that was thrown at this place in the order.
    pub fn thrown(&self, place: usize) -> Option<(String, u8)> {
        self.faces.borrow().get_index(place).map(|(name, &face)| (name.clone(), face))
    }

    pub fn with_face(&self, name: &str, face: u8) -> Self {
        let mut dice = self.clone();
        dice.faces.get_mut().insert(name.into(), face);
        dice
    }
}

pub struct Hand<'a> {
    dice: &'a Dice,
    owner: String,
}

impl Hand<'_> {
    fn face(&self, name: &str) -> u8 {
        let Dice { seed, key, faces } = self.dice;
        *faces.borrow_mut().entry(format!("{} {name}", self.owner)).or_insert_with_key(|name| {
            let share = Random::keyed(*seed, &format!("{key} {name}")).signed().midpoint(1.0);
            (share * f64::from(FACES)) as u8
        })
    }

    /// From 0 to just under 1.
    fn share(&self, name: &str) -> f64 {
        f64::from(self.face(name)) / f64::from(FACES)
    }

    pub fn chance(&self, name: &str, probability: f64) -> bool {
        self.share(name) >= 1.0 - probability
    }

    /// One of `choices`, of which the first is the simplest.
    pub fn pick<T: Clone>(&self, name: &str, choices: &[T]) -> T {
        choices[(self.share(name) * choices.len() as f64) as usize].clone()
    }

    pub fn between(&self, name: &str, simplest: f64, other: f64) -> f64 {
        short(simplest + (other - simplest) * self.share(name))
    }

    /// As `between`, with every decade as likely.
    pub fn spread(&self, name: &str, simplest: f64, other: f64) -> f64 {
        short(simplest * libm::pow(other / simplest, self.share(name)))
    }

    /// A whole number from `least` to `most`, with every decade as likely.
    pub fn count(&self, name: &str, least: usize, most: usize) -> usize {
        let share = f64::from(self.face(name)) / f64::from(FACES - 1);
        ((least as f64 * libm::pow((most + 1) as f64 / least as f64, share)) as usize).min(most)
    }

    /// A stream of numbers from one die, for more choices than are worth shrinking one by one.
    pub fn stream(&self, name: &str) -> Random {
        Random::keyed(self.face(name).into(), &self.dice.key)
    }

    /// Within `most` either side of 0.
    pub fn signed(&self, name: &str, most: f64) -> f64 {
        self.between(name, 0.0, if self.face(name).is_multiple_of(2) { most } else { -most }) + 0.0
    }
}

/// To three digits, so that the case file is easy to read.
pub fn short(value: f64) -> f64 {
    rounded(value, 3)
}
