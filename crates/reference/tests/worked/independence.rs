//! The engine and the reference share no code, so that one mistake cannot reach both sides of a check.

use std::path::{Path, PathBuf};
use std::process::Command;

const CRATES: [&str; 2] = ["engine", "reference"];

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

/// Cargo's own view, which sees through renamed, optional, build, test and indirect dependencies. Any other local
/// crate is refused too, as both sides could share it.
#[test]
fn neither_depends_on_any_local_crate() {
    for name in CRATES {
        let output = Command::new(env!("CARGO"))
            .args(["tree", "--offline", "--all-features", "--edges=normal,build,dev", "--prefix=none"])
            .current_dir(folder(name))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let tree = String::from_utf8(output.stdout).unwrap();
        let itself = format!("mechanica-{name} ");
        assert!(tree.starts_with(&itself));
        for line in tree.lines().filter(|line| !line.starts_with(&itself)) {
            assert!(!line.starts_with("mechanica") && !line.contains(['/', '\\']), "the {name} depends on {line}");
        }
    }
}

/// Whether the text of a `file` pulls in code by a path that leaves its crate, or names a path into the `other` crate.
fn borrows(text: &str, file: &Path, other: &str) -> bool {
    let own = folder(CRATES[usize::from(other == CRATES[0])]).canonicalize().unwrap();
    let is_own = |after: &str| {
        let module = file.with_file_name(after.split('"').nth(1).unwrap_or_default()).canonicalize();
        module.is_ok_and(|module| module.is_file() && module.starts_with(&own))
    };
    let packed: String = text.split_whitespace().collect();
    let paths = [format!("../{other}/"), format!("crates/{other}/")];
    !packed.split("#[path=").skip(1).all(is_own)
        || [",path=\"..", "include!("].iter().any(|sign| packed.contains(sign))
        || paths.iter().any(|path| packed.contains(path))
}

fn assert_self_contained(path: &Path, other: &str) {
    let is_code = path.extension().is_some_and(|extension| extension == "rs" || extension == "toml");
    assert!(!(path.is_symlink() && (is_code || path.is_dir())), "{} is a link", path.display());
    if path.is_dir() {
        path.read_dir().unwrap().for_each(|entry| assert_self_contained(&entry.unwrap().path(), other));
    } else if is_code && !path.ends_with("worked/independence.rs") {
        let text = std::fs::read_to_string(path).unwrap();
        assert!(!borrows(&text, path, other), "{} borrows code by path", path.display());
    }
}

#[test]
fn neither_borrows_a_file_from_the_other() {
    assert_self_contained(&folder(CRATES[0]), CRATES[1]);
    assert_self_contained(&folder(CRATES[1]), CRATES[0]);
}

#[test]
fn borrowing_is_noticed() {
    let file = folder("reference").join("src/lib.rs");
    assert!(borrows("#[path = \"../../harness/src/main.rs\"] mod x;", &file, "engine"));
    assert!(!borrows("#[path = \"lib.rs\"] mod x;", &file, "engine"));
    for text in ["#[path = \"x.rs\"] mod x;", "include! (\"x.rs\");", "include_str!(\"../../engine/src/x.rs\")"] {
        assert!(borrows(text, &file, "engine"), "{text}");
    }
    assert!(!borrows("mod x;", &file, "engine"));
}
