//! The functions that arithmetic in a case file may call. They use libm, so a model is the same on every platform.

use super::{Dimension, Quantity};
use crate::case::problem::{brief, suggestion};
use crate::case::{Problem, ProblemKind};

pub const FUNCTIONS: [&str; 15] =
    ["sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sqrt", "hypot", "exp", "ln", "abs", "round", "min", "max"];

pub fn call(name: &str, arguments: &[Quantity]) -> Result<Quantity, Problem> {
    let pure = |x: Quantity| match x.dimension {
        Some(dimension) if !x.fits(Dimension::NONE) => Err(Problem::new(format!("`{name}` cannot take {dimension}"))),
        _ => Ok(x.value),
    };
    let angle = |value| Quantity::new(value, Dimension::ANGLE);
    let result = match (name, arguments) {
        ("sin", &[x]) => Quantity::bare(libm::sin(pure(x)?)),
        ("cos", &[x]) => Quantity::bare(libm::cos(pure(x)?)),
        ("tan", &[x]) => Quantity::bare(libm::tan(pure(x)?)),
        ("exp", &[x]) => Quantity::bare(libm::exp(pure(x)?)),
        ("ln", &[x]) => Quantity::bare(libm::log(pure(x)?)),
        ("round", &[x]) => Quantity::bare(pure(x)?.round()),
        ("asin", &[x]) => angle(libm::asin(pure(x)?)),
        ("acos", &[x]) => angle(libm::acos(pure(x)?)),
        ("atan", &[x]) => angle(libm::atan(pure(x)?)),
        ("atan2", &[y, x]) => common_dimension(y, x).map(|_| angle(libm::atan2(y.value, x.value)))?,
        ("sqrt", &[x]) => Quantity { value: x.value.sqrt(), ..power(x, Quantity::bare(0.5))? },
        ("abs", &[x]) => Quantity { value: x.value.abs(), ..x },
        ("hypot", &[x, y]) => Quantity { value: libm::hypot(x.value, y.value), dimension: common_dimension(x, y)? },
        ("min", &[x, y]) => Quantity { value: x.value.min(y.value), dimension: common_dimension(x, y)? },
        ("max", &[x, y]) => Quantity { value: x.value.max(y.value), dimension: common_dimension(x, y)? },
        _ if FUNCTIONS.contains(&name) => {
            return Err(Problem::new(format!("`{name}` cannot take {} arguments", arguments.len())));
        }
        _ => {
            let problem = Problem::new(format!("there is no function `{}`", brief(name)));
            return Err(Problem { help: suggestion(name, FUNCTIONS), ..problem });
        }
    };
    // `min` and `max` would hide a NaN from the check at the end.
    if arguments.iter().chain([&result]).any(|quantity| !quantity.value.is_finite()) {
        return Err(Problem::new(format!("`{name}` has no finite value here")).of_kind(ProblemKind::NotFinite));
    }
    Ok(result)
}

pub fn power(base: Quantity, exponent: Quantity) -> Result<Quantity, Problem> {
    if !exponent.fits(Dimension::NONE) {
        return Err(Problem::new("an exponent cannot have a unit"));
    }
    let raise = |dimension: Dimension| {
        let raised = dimension.power(exponent.value).or(dimension.without_angle().power(exponent.value));
        raised.ok_or_else(|| Problem::new(format!("{dimension} cannot be raised to the power {}", exponent.value)))
    };
    Ok(Quantity { value: libm::pow(base.value, exponent.value), dimension: base.dimension.map(raise).transpose()? })
}

/// The dimension of two quantities that are added or compared.
pub fn common_dimension(a: Quantity, b: Quantity) -> Result<Option<Dimension>, Problem> {
    match (a.dimension, b.dimension) {
        (Some(first), Some(second)) if !a.fits(second) => {
            Err(Problem::new(format!("cannot add or compare {first} and {second}")))
        }
        (first, second) => Ok(first.or(second)),
    }
}
