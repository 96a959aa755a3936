//! `init`, `schema` and `completions`.

use crate::support::Folder;

#[test]
fn the_starter_case_passes_and_is_never_overwritten() {
    let folder = Folder::new();
    folder.run("init").exits(0);
    folder.run("").exits(0);
    assert!(folder.path().join("reports/latest/index.html").is_file());
    folder.run("--out elsewhere").exits(0);
    assert!(folder.path().join("elsewhere/index.html").is_file());
    folder.write("cases/bracket.toml", "mine");
    assert!(folder.run("init").exits(0).stdout.contains("kept"));
    assert_eq!(std::fs::read_to_string(folder.path().join("cases/bracket.toml")).unwrap(), "mine");
}

#[test]
fn the_schema_describes_keys_and_forbids_others() {
    let schema = Folder::new().run("schema").exits(0).json();
    assert_eq!(schema["additionalProperties"], false);
    let support = &schema["definitions"]["NodeTable"]["properties"]["support"];
    assert!(support["description"].as_str().unwrap().contains("roller-x"));
}

#[test]
fn completions_know_the_flags() {
    assert!(Folder::new().run("completions bash").exits(0).stdout.contains("--substeps"));
}
