//! Any text gives a finite number that reads back from its printed form, or an error.

#![no_main]

use mechanica_fuzz::case::value::{At, Exact, Scalar, unit};
use mechanica_fuzz::case::{Dimension, Quantity, Scope, Span, Value};

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert!(unit(text).map_or(true, |size| size.value.is_finite()));

    // `m` is a unit too.
    let mut scope = Scope::default();
    scope.set("L", Value::Number(Quantity::new(0.3, Dimension::LENGTH)));
    scope.set("m", Value::Number(Quantity::new(4.0, Dimension::MASS)));
    scope.set("n", Value::Number(Quantity::bare(5.0)));
    scope.set("wood", Value::Text("balsa".into()));
    let written = |text: &str| At { value: Scalar::Text(text.into()), span: Span::default() };
    if let Ok(Value::Number(Quantity { value, dimension })) = scope.value(&written(text)) {
        assert!(value.is_finite());
        let printed = format!("{} {}", Exact(value), dimension.unwrap_or(Dimension::NONE).symbol());
        let again = Scope::default().quantity(&written(&printed)).expect(&printed);
        assert_eq!(again.value, value, "{printed}");
        assert_eq!(again.dimension.unwrap_or(Dimension::NONE), dimension.unwrap_or(Dimension::NONE), "{printed}");
    }
});
