//! Which cases a command takes.

use crate::support::{BRACKET, Folder};

fn suite() -> Folder {
    let folder = Folder::new();
    folder.write("cases/truss/warren.toml", BRACKET);
    folder.write("cases/truss/warren-long.toml", BRACKET.replace("statics", "slow"));
    folder.write("cases/다리 1.TOML", BRACKET);
    folder.write("cases/.draft.toml", "not a case");
    folder.write("cases/notes.txt", "not a case");
    folder
}

fn names(folder: &Folder, arguments: &str) -> Vec<String> {
    let list = folder.run(&format!("list --format json {arguments}")).exits(0).json();
    list.as_array().unwrap().iter().map(|case| case["name"].as_str().unwrap().into()).collect()
}

#[test]
fn cases_are_chosen_by_path_name_and_tag() {
    let folder = suite();
    assert_eq!(names(&folder, ""), ["truss/warren", "truss/warren-long", "다리 1"]);
    assert_eq!(names(&folder, "cases/truss cases/truss/warren.toml"), ["warren", "warren-long"]);
    assert_eq!(names(&folder, "--case warren"), ["truss/warren", "truss/warren-long"]);
    assert_eq!(names(&folder, "--case truss/warren"), ["truss/warren"]);
    assert_eq!(names(&folder, "--tag Slow"), ["truss/warren-long"]);
    assert_eq!(names(&folder, "--case truss --skip-tag slow"), ["truss/warren"]);
    folder.write("other/warren.toml", BRACKET);
    assert_eq!(names(&folder, "cases/truss other"), ["cases/truss/warren", "warren-long", "other/warren"]);
}

#[test]
fn finding_no_case_is_bad_usage() {
    let folder = suite();
    folder.write("empty/notes.txt", "");
    folder.run("list empty").exits(2).says("no case file");
    folder.run("list nowhere").exits(2).says("nowhere");
    folder.run("list --tag statcs").exits(2).says("did you mean `statics`?");
    folder.run("list --case pratt").exits(2).says("`pratt`");
    folder.run("list --tag slow --skip-tag slow").exits(2).says("no case");
}

#[test]
fn one_bad_file_does_not_hide_the_others() {
    let folder = suite();
    folder.write("cases/bad.toml", "format = ");
    for command in ["list", "check"] {
        assert_eq!(folder.run(command).exits(2).says("bad.toml:1:").stdout.lines().count(), 3);
    }
}

#[test]
fn the_built_in_suite_is_the_cases_folder_and_has_no_fault_or_warning() {
    let folder = Folder::new();
    let cases = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cases");
    let files = walkdir::WalkDir::new(cases).into_iter().map(Result::unwrap);
    let count = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "toml")).count();
    let output = folder.run("check").exits(0);
    assert_eq!((output.stdout.lines().count(), output.stderr.as_str()), (count, ""));
}
