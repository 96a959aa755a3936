//! Input past each stated limit, and output that cannot be written.

use crate::support::Folder;

/// A falling mass, with room for one more table and for more keys in its check.
fn case(table: &str, keys: &str) -> String {
    format!(
        "format = 1\nparameters = {{ time = 1, weight = 1 }}\nrun.duration = 'time'\n\
         nodes.ball = {{ at = [0, 0], mass = 'weight' }}\n{table}\n{}{keys}\n",
        check(0)
    )
}

fn check(number: usize) -> String {
    format!("[[checks]]\nname = 'falls {number}'\nmeasure = 'ball.vy'\nexpect = -9.81\ntolerance = '1 %'\n")
}

fn chain(links: usize) -> String {
    format!("[[generators]]\nkind = 'chain'\nlinks = {links}\nlink_length = 1\nmaterial = 'pine'")
}

#[test]
fn each_limit_is_refused_before_the_work() {
    let many_checks = (1..11).map(check).collect::<String>();
    for (table, keys, cause) in [
        (chain(100_000).as_str(), "", "100001 nodes, and the limit is 100000"),
        (&chain(2_000), "reference = 'linear-statics'", "nodes for the dense reference, and the limit is 1500"),
        (
            "[sweep]\nweight = { from = 1, to = 2, count = 101 }",
            "set.time = { from = 1, to = 2, count = 100 }",
            "10100",
        ),
        ("[sweep]\nweight = { from = 1, to = 2, count = 10000 }", &many_checks, "110000 checks over all their points"),
        // No single run is too long, and the first is short.
        ("[sweep]\ntime = [1, 5e5, 6e5]", "", "steps over the sweep"),
        ("", "set.time = [1, 5e5, 6e5]", "steps over the checks' runs"),
        ("", "set.time = 10\nsubsteps = [1, 900000, 1000000]", "steps over the checks' runs"),
    ] {
        let folder = Folder::with_case(case(table, keys));
        for command in ["check case.toml", "validate case.toml"] {
            folder.run(command).exits(2).says("case.toml:").says(cause);
        }
    }
}

#[test]
fn a_report_folder_that_cannot_be_made_is_named() {
    Folder::with_case(case("", "")).run("validate case.toml --out case.toml/out").exits(2).says("case.toml/out");
}

/// A limit on a file's size fails a write half way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_previous_report_whole() {
    let folder = Folder::with_case(case("", ""));
    folder.run("validate case.toml --out out").exits(0);
    let report = || {
        let paths = walkdir::WalkDir::new(folder.path().join("out")).sort_by_file_name().into_iter();
        Vec::from_iter(paths.map(|entry| entry.unwrap().into_path()).map(|path| (std::fs::read(&path).ok(), path)))
    };
    let before = report();
    folder.write("case.toml", case("", &check(1)));
    for (command, cause) in [
        ("validate case.toml --out out", "previous report is unchanged"),
        ("simulate case.toml > trace.csv", "cannot write the output"),
    ] {
        let mut shell = assert_cmd::Command::new("sh");
        let script = format!("trap '' XFSZ; ulimit -f 1; \"$0\" {command}");
        let ran = shell.current_dir(folder.path()).args(["-c", &script, env!("CARGO_BIN_EXE_mechanica")]).assert();
        assert!(String::from_utf8_lossy(&ran.code(2).get_output().stderr).contains(cause), "{command}");
    }
    assert!(report() == before);
}
