//! Each module of the engine uses only those before it, so there is no ring.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 15] = [
    "clone_in_place",
    "kinds",
    "tape",
    "error",
    "ids",
    "rows",
    "settings",
    "layout",
    "contact",
    "parts",
    "model",
    "solver",
    "world",
    "batch",
    "control",
];

/// The code under a path, without its comments and its unit tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines
        .filter(|line| !line.trim_start().starts_with("//") && !line.contains("](crate::"))
        .flat_map(|line| [line, "\n"])
        .collect()
}

#[test]
fn each_layer_uses_only_those_before_it() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        // Controllers use the public API, as any program does.
        if ["lib", "control"].contains(&name) {
            continue;
        }
        let rank = LAYERS.iter().position(|layer| *layer == name).unwrap_or_else(|| panic!("`{name}` has no layer"));
        for used in code(&path).split("crate::").skip(1) {
            let used = used.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
            assert!(LAYERS[..=rank].contains(&used), "`{name}` uses `crate::{used}`");
        }
    }
}

/// Those of the standard library differ from one platform to the next, and `libm`'s do not.
#[test]
fn no_function_depends_on_the_platform() {
    let source = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let of_std = "sin cos tan sin_cos asin acos atan atan2 sinh cosh tanh exp exp2 exp_m1 ln ln_1p log log2 log10 powf powi hypot cbrt";
    for name in of_std.split(' ').chain(["from_angle", "to_angle", "angle_to"]) {
        for call in [format!(".{name}("), format!("f64::{name}"), format!("DVec2::{name}(")] {
            assert!(!source.contains(&call), "use `libm` in place of `{call}`");
        }
    }
}

#[test]
fn no_solver_knows_a_body() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for layer in ["solver", "contact"] {
        assert!(!code(&source.join(layer)).contains("bodies"), "{layer}");
    }
}
