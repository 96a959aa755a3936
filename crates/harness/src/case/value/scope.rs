//! The parameters' values at one point, and the reading of written values against them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;

use super::expression::{self, DECIMAL_COMMA, is_pi, leading_name};
use super::{At, Dimension, Exact, Flag, Name, Number, Pair, Quantity, Scalar};
use crate::case::problem::brief;
use crate::case::{Problem, Span, limits};

/// What a parameter holds. It displays as text that `--set` reads back to the same bits.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Quantity),
    Text(String),
    Flag(bool),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(quantity) => Exact(quantity.value).fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Flag(flag) => write!(f, "{flag}"),
        }
    }
}

/// The parameters' values at one point of a sweep or search.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    parameters: IndexMap<String, Value>,
    /// At most one for each place in the file.
    warnings: Arc<Mutex<BTreeMap<usize, Problem>>>,
}

impl Scope {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.parameters.get(name)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.parameters.insert(name.into(), value);
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parameters.keys().map(String::as_str)
    }

    /// Notes a value that is allowed but probably not meant.
    pub fn warn(&self, warning: Problem) {
        let place = warning.span.unwrap_or_default().start;
        self.warnings.lock().expect("no reader panics").entry(place).or_insert(warning);
    }

    /// The warnings about the values read since the last call, in the order of the file.
    pub fn take_warnings(&self) -> Vec<Problem> {
        std::mem::take(&mut *self.warnings.lock().expect("no reader panics")).into_values().collect()
    }

    /// Warns of an angle, given without a unit, that reads like degrees.
    pub fn doubt_angle(&self, radians: f64, span: Span) {
        if looks_like_degrees(radians) {
            let message = format!("an angle of {radians} is in radians, which is {:.0}°", radians.to_degrees());
            self.warn(Problem::at(span, message).help(format!("for degrees, write \"{radians} deg\"")));
        }
    }

    /// A value of whichever kind it is written as. Words that start with no parameter are text.
    pub fn value(&self, written: &At<Scalar>) -> Result<Value, Problem> {
        let text = match &written.value {
            Scalar::Flag(flag) => return Ok(Value::Flag(*flag)),
            Scalar::Number(number) => return Ok(Value::Number(Quantity::bare(*number))),
            Scalar::Text(text) => text.trim(),
        };
        let first = leading_name(text).0;
        let is_words = text.chars().all(|sign| sign.is_alphanumeric() || "_- .".contains(sign));
        match self.get(text.strip_prefix('$').unwrap_or(text)) {
            Some(value) if text.starts_with('$') || matches!(value, Value::Number(_)) => Ok(value.clone()),
            _ if is_words
                && !first.is_empty()
                && !is_pi(first)
                && !matches!(self.get(first), Some(Value::Number(_))) =>
            {
                Ok(Value::Text(text.into()))
            }
            _ => self.quantity(written).map(Value::Number),
        }
    }

    fn evaluate(&self, written: &Number) -> Result<(Quantity, bool), Problem> {
        match &written.value {
            Scalar::Number(number) => Ok((Quantity::bare(*number), true)),
            Scalar::Text(text) => {
                let located = |problem| Problem { span: Some(written.span), ..problem };
                let evaluated = expression::evaluate(text, self).map_err(located)?;
                evaluated.bare_angles.iter().for_each(|&angle| self.doubt_angle(angle, written.span));
                Ok((evaluated.quantity, evaluated.literal))
            }
            Scalar::Flag(flag) => Err(Problem::at(written.span, format!("a number belongs here, not `{flag}`"))),
        }
    }

    /// A number of any dimension. `"0.5 %"` has `Some(Dimension::NONE)`, and a bare number has `None`.
    pub fn quantity(&self, written: &Number) -> Result<Quantity, Problem> {
        Ok(self.evaluate(written)?.0)
    }

    /// A number in SI, which must be bare or of the `wanted` dimension.
    pub fn number(&self, written: &Number, wanted: Dimension) -> Result<f64, Problem> {
        let (quantity, literal) = self.evaluate(written)?;
        match quantity.dimension {
            Some(found) if found != wanted && (literal || !quantity.fits(wanted)) => {
                Err(Problem::at(written.span, format!("this is {found}, where {wanted} is needed")))
            }
            _ if quantity.value.abs() > limits::MAGNITUDE => Err(Problem::at(
                written.span,
                format!("this is over the limit of {:e} for any number", limits::MAGNITUDE),
            )),
            None if wanted == Dimension::ANGLE => {
                self.doubt_angle(quantity.value, written.span);
                Ok(quantity.value)
            }
            _ => Ok(quantity.value),
        }
    }

    pub fn positive(&self, written: &Number, wanted: Dimension) -> Result<f64, Problem> {
        let value = self.number(written, wanted)?;
        if value > 0.0 { Ok(value) } else { Err(Problem::at(written.span, "this must be greater than zero")) }
    }

    pub fn non_negative(&self, written: &Number, wanted: Dimension) -> Result<f64, Problem> {
        let value = self.number(written, wanted)?;
        if value >= 0.0 { Ok(value) } else { Err(Problem::at(written.span, "this cannot be negative")) }
    }

    /// A whole number from `least` to `most`.
    pub fn count(&self, written: &Number, least: usize, most: usize) -> Result<usize, Problem> {
        self.named_count(written, "this", least, most)
    }

    /// The same, where a refusal calls it `name`.
    pub fn named_count(&self, written: &Number, name: &str, least: usize, most: usize) -> Result<usize, Problem> {
        let value = self.number(written, Dimension::NONE)?;
        if value.fract() != 0.0 || !(least as f64..=most as f64).contains(&value) {
            return Err(Problem::at(written.span, format!("{name} must be a whole number from {least} to {most}")));
        }
        Ok(value as usize)
    }

    pub fn vector(&self, written: &Pair, wanted: Dimension) -> Result<[f64; 2], Problem> {
        let [x, y] = written.both()?;
        Ok([self.number(x, wanted)?, self.number(y, wanted)?])
    }

    pub fn flag(&self, written: &Flag) -> Result<bool, Problem> {
        match &written.value {
            Scalar::Flag(flag) => Ok(*flag),
            Scalar::Text(name) if let Some(Value::Flag(flag)) = self.get(name.trim_start_matches('$')) => Ok(*flag),
            _ => Err(Problem::at(written.span, "`true` or `false` belongs here, without quotes")),
        }
    }

    /// An id or a name. `"$wood"` stands for the parameter `wood`, and a number for its digits.
    pub fn text(&self, written: &Name) -> Result<String, Problem> {
        match &written.value {
            Scalar::Text(text) => match text.strip_prefix('$').and_then(|name| self.get(name)) {
                Some(value) => Ok(value.to_string()),
                None => Ok(text.clone()),
            },
            Scalar::Number(number) => Ok(number.to_string()),
            Scalar::Flag(flag) => Err(Problem::at(written.span, format!("a name belongs here, not `{flag}`"))),
        }
    }

    /// One of the `choices`, in any letter case, with `_` or a space allowed for `-`.
    pub fn choice<T: Copy>(&self, written: &Name, kind: &str, choices: &[(&str, T)]) -> Result<T, Problem> {
        choose(&self.text(written)?, written.span, kind, choices)
    }
}

/// A round number of more than one turn.
fn looks_like_degrees(radians: f64) -> bool {
    (std::f64::consts::TAU..=720.0).contains(&radians.abs()) && format!("{radians}").len() <= 7
}

/// The form in which names of materials and choices are compared.
pub fn folded(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

fn choose<T: Copy>(text: &str, span: Span, kind: &str, choices: &[(&str, T)]) -> Result<T, Problem> {
    let name = folded(text);
    let found = choices.iter().find(|choice| folded(choice.0) == name).map(|choice| choice.1);
    found.ok_or_else(|| Problem::unknown(span, kind, brief(text), choices.iter().map(|choice| choice.0)))
}

impl Pair {
    pub fn both(&self) -> Result<[&At<Scalar>; 2], Problem> {
        if let [first, second] = &self.value[..] {
            return Ok([first, second]);
        }
        let problem = Problem::at(self.span, format!("two values belong here, not {}", self.len()));
        let touching =
            |pair: &[At<Scalar>]| matches!(*pair[1], Scalar::Number(_)) && pair[0].span.end + 1 == pair[1].span.start;
        match self.windows(2).any(touching) {
            true => Err(problem.help(format!("if that is a decimal comma, {DECIMAL_COMMA}"))),
            false => Err(problem),
        }
    }
}
