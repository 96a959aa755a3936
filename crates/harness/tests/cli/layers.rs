//! The folders of the harness depend on each other in the order that the architecture page gives.

use std::path::Path;

use walkdir::WalkDir;

#[test]
fn each_folder_uses_only_those_above_it() {
    let (_, page) = include_str!("../../../../docs/architecture.md").split_once("## The harness").unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let layers = Vec::from_iter(rows.filter(|name| name.ends_with('/') || name.ends_with(".rs")));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut folders = source.read_dir().unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir());
    assert!(folders.all(|entry| layers.contains(&format!("{}/", entry.file_name().display()).as_str())));

    for (place, layer) in layers.iter().enumerate() {
        for file in WalkDir::new(source.join(layer)).into_iter().map(Result::unwrap).filter(|it| it.path().is_file()) {
            let text = std::fs::read_to_string(file.path()).unwrap();
            for below in &layers[place + 1..] {
                let path = format!("crate::{}", below.trim_end_matches('/').trim_end_matches(".rs"));
                assert!(!text.contains(&path), "{} uses {path}", file.path().display());
            }
        }
    }
}

#[test]
fn expected_values_never_see_the_engine() {
    let files = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/expect")).into_iter().map(Result::unwrap);
    for file in files.filter(|it| it.path().is_file()) {
        let text = std::fs::read_to_string(file.path()).unwrap();
        assert!(!text.contains("mechanica_engine") && !text.contains("run::"), "{}", file.path().display());
    }
}
