//! Files as people write them, and files with faults.

use crate::support::{BRACKET, Folder};

#[test]
fn a_file_as_people_save_and_type_it_gives_the_same_trace() {
    let trace = |text: &str| Folder::with_case(text).run("simulate case.toml").exits(0).stdout;
    let (top, members) = BRACKET.split_once("[members]").unwrap();
    let variants = [
        format!("\u{feff}{}", BRACKET.replace('\n', "\r\n")),
        BRACKET.replace(" = ", "\t=\t"),
        top.replace("[parameters]", &format!("[members]{members}[parameters]")),
        BRACKET.replace("\"pin\"", "\"Pin\"").replace("\"steel\"", "\"STEEL\""),
        BRACKET
            .replace("100 mm^2", "100mm²")
            .replace("300 N", "0.3 kN")
            .replace("-load", "−load")
            .replace("0.4", "'40cm'"),
        BRACKET.replace("duration = 5", "duration = 5.0\nsubsteps = 20.0"),
    ];
    let clean = trace(BRACKET);
    for variant in variants {
        assert_eq!(trace(&variant), clean, "{variant}");
    }
}

#[test]
fn a_fault_is_told_with_its_line_and_cause() {
    for (good, bad, line, cause) in [
        ("format = 1", "format = 2\nnovelty = 1", 1, "newer"),
        ("settle =", "setle =", 13, "did you mean `settle`?"),
        ("[members]", "[memebrs]", 25, "did you mean `members`?"),
        ("[\"B\", \"C\"]", "[\"b\", \"C\"]", 27, "did you mean `B`?"),
        ("[\"B\", \"C\"]", "[\"C\", \"C\"]", 27, "`BC` needs two different nodes"),
        ("\"steel\" }\nBC", "\"steal\" }\nBC", 26, "did you mean `steel`?"),
        ("\"pin\" }\nB", "\"roller\" }\nB", 21, "did you mean `roller-x`?"),
        ("{ at = [0, 0], support = \"pin\" }", "[0, 0]", 21, "{ at = [0, 0] }"),
        ("BC =", "C =", 27, "another node already has the id `C`"),
        ("[0.4, 0]", "[0, 0]", 26, "`AC` has zero length"),
        ("[0.4, 0]", "[0,4, 0]", 23, "decimal comma"),
        ("[0.4, 0]", "[nan, 0]", 23, "must be finite"),
        ("\"1 kg\"", "inf", 23, "must be finite"),
        ("\"1 kg\"", "\"1 N\"", 23, "a force (N), where a mass (kg) is needed"),
        ("\"1 kg\"", "\"1,5 kg\"", 23, "decimal comma"),
        ("\"1 kg\"", "1,5", 23, "decimal comma"),
        ("\"1 kg\"", "-1", 23, "negative"),
        ("\"1 kg\"", "0", 23, "mass"),
        ("duration = 5", "duration = 0,5", 12, "decimal comma"),
        ("duration = 5", "duration =\u{a0}5", 12, "no-break space"),
        ("5\nsettle = true", "1e5\n[sweep]\nload = { from = 1, to = 2, count = 99 }", 14, "steps over the sweep"),
        ("duration = 5", "duration = 5 s", 12, "in quotes"),
        ("duration = 5", "duration = 1e12", 12, "the limit is 1000000000"),
        ("settle = true", "substeps = 0", 13, "`substeps` must be a whole number"),
        ("-load", "-laod", 23, "did you mean `load`?"),
        ("[world]", "[terrain]", 8, "double brackets"),
        ("[world]\ngravity = 0", "[[events]]\nat = 1\ncut = 'AC'\nthrottle = 1", 8, "exactly one thing"),
        ("[world]\ngravity = 0", "[wheels]\nW = { node = 'C', radius = 0, mass = 1 }", 9, "wheel `W`"),
        ("[world]\ngravity = 0", "[wheels]\nW = { node = 'C', motor = 'tt' }", 9, "`mount`"),
        (
            "[world]\ngravity = 0",
            "[rigid_joints]\nJ = { node = 'A', members = ['AC', 'BC'] }",
            9,
            "`BC` does not end at",
        ),
        ("[world]\ngravity = 0", "[bodies]\nD = { nodes = 'C', mass = 1 }", 9, "needs an `inertia`"),
        ("[world]\ngravity = 0", "[bodies]\nD = { nodes = ['C', 'C'], mass = 1 }", 9, "lists node `C` twice"),
        (
            "[world]\ngravity = 0",
            "[bodies.D]\nnodes = ['A', 'C']\nmass = 1\nvelocity = [1, 0]",
            8,
            "would start node `A`",
        ),
        (
            "[world]\ngravity = 0",
            "[bodies]\nD = { nodes = ['A', 'C'], mass = 1 }\n[hinges]\nH = { node = 'B', body = 'D' }",
            11,
            "does not carry the node `B`",
        ),
        (
            "[world]\ngravity = 0",
            "[bodies]\nD = { nodes = ['A', 'C'], mass = 1 }\n[hinges]\nH = { node = 'A', body = 'D', speed = 1 }",
            11,
            "`max_torque`",
        ),
        (
            "[world]\ngravity = 0",
            "[bodies]\nD = { nodes = ['A', 'C'], mass = 1 }\n[hinges]\nH = { node = 'A', body = 'D', limits = [1, 2] }",
            11,
            "either side",
        ),
        (
            "[world]\ngravity = 0",
            "[bodies]\nD = { nodes = ['A', 'C'], mass = 1 }\n[hinges]\nH = { node = 'C', body = 'D' }",
            11,
            "needs a `base`",
        ),
        ("[world]\ngravity = 0", "[[terrain]]\nheights = [0, 1]", 8, "`heights` and a `spacing`"),
        ("[world]\ngravity = 0", "[sweep]\nload = { from = 0, to = 1, step = 1e-9 }", 9, "the limit is 10000"),
        ("[world]\ngravity = 0", "[sweep]\nload = ['1 N', '1 kg']", 9, "not a mass"),
        (
            "[world]\ngravity = 0",
            "[[generators]]\nkind = 'lattice'\npanels = 90000\nrows = 9000\npanel_length = 1\nmaterial = 'pine'",
            10,
            "the limit is 200000",
        ),
    ] {
        assert!(BRACKET.contains(good), "{good}");
        let output = Folder::with_case(BRACKET.replacen(good, bad, 1)).run("check case.toml");
        output.exits(2).says(&format!("case.toml:{line}:")).says(cause);
    }
}

#[test]
fn text_that_is_not_utf8_is_named_as_such() {
    let latin1: Vec<u8> = BRACKET.replace("^2", "²").chars().map(|sign| sign as u8).collect();
    Folder::with_case(latin1).run("check case.toml").exits(2).says("line 17 is not UTF-8").says("case.toml");
    let utf16: Vec<u8> = format!("\u{feff}{BRACKET}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    Folder::with_case(utf16).run("check case.toml").exits(2).says("not UTF-8");
}

#[test]
fn a_file_that_is_missing_empty_or_huge_is_refused() {
    Folder::new().run("simulate case.toml").exits(2).says("case.toml: cannot read");
    Folder::with_case("").run("simulate case.toml").exits(2).says("`format` is missing");
    Folder::with_case(vec![b'#'; (8 << 20) + 1]).run("simulate case.toml").exits(2).says("8 MiB");
}

#[test]
fn ids_in_any_script_stay_text_in_the_trace() {
    let text = BRACKET.replace("AC =", "'기둥, \"1\"' =").replace("BC =", "'=1+1' =");
    let output = Folder::with_case(text).run("simulate case.toml").exits(0);
    assert!(output.last("기둥, \"1\".force") < 0.0 && output.last("'=1+1.force") > 0.0);
}
