//! Any text gives a model of finite numbers, or an error that can be shown at its line.

#![no_main]

use mechanica_fuzz::case::{Case, Point, Problem};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(case) = Case::from_text("fuzz", text)
        && let Err(problem) = read(&case)
    {
        assert!(!case.source.locate(problem).message.is_empty());
    }
});

/// Builds the defaults and the sweep's last point.
fn read(case: &Case) -> Result<(), Problem> {
    build(case, &Point::new())?;
    case.points()?.pop().filter(|point| !point.is_empty()).map_or(Ok(()), |point| build(case, &point))
}

fn build(case: &Case, point: &Point) -> Result<(), Problem> {
    let instance = case.instantiate(point)?;
    instance.warnings.into_iter().for_each(|warning| drop(case.source.warn(warning)));
    let model = instance.model;
    assert!(model.nodes.iter().flat_map(|node| node.at).all(f64::is_finite));
    assert!(model.members.iter().flat_map(|member| member.nodes).all(|node| node < model.nodes.len()));
    // Printing reaches every field, but is slow for a large model and misled by an id such as `NaN`.
    if model.members.len() < 50 && !case.source.text.contains("NaN") {
        assert!(!format!("{model:?}").contains("NaN"), "{model:#?}");
        assert!(!model.columns().is_empty());
    }
    Ok(())
}
