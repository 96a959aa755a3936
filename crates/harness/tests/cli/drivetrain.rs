//! Powertrains, gears and escapements in case files: their manual's examples, and faults in them.

use crate::support::Folder;

fn example(page: &str) -> &str {
    page.split("```").nth(1).unwrap().strip_prefix("toml").unwrap()
}

fn car() -> &'static str {
    example(include_str!("../../../../docs/powertrain.md"))
}

fn clock() -> &'static str {
    example(include_str!("../../../../docs/clockwork.md"))
}

#[test]
fn the_examples_run_in_every_solver_and_in_a_mirror() {
    for solver in ["direct", "classic", "gauss-seidel"] {
        let both_ways = |text: &str| {
            [false, true].map(|mirror| {
                let folder = Folder::with_case(format!("{text}[transform]\nmirror = {mirror}"));
                assert_eq!(folder.run("check case.toml").stderr, "");
                folder.run(&format!("simulate case.toml --solver {solver}")).exits(0)
            })
        };
        let [car, mirrored] = both_ways(car());
        assert!(car.last("car.vx") > 2.0 && (car.last("car.vx") + mirrored.last("car.vx")).abs() < 1e-6, "{solver}");
        assert_eq!([car.last("engine.gear"), car.last("engine.torque")], [0.0; 2]);
        // The balance has a period of 2π √(1e-4/4e-3) = 0.993 s.
        assert_eq!(both_ways(clock()).map(|run| run.last("pallets.beats")), [6.0; 2], "{solver}");
    }
}

#[test]
fn a_fault_is_named_at_its_line() {
    let faults = [
        (car(), "throttle = 1", "throttle = -1", "from 0 to 1"),
        (car(), "gear = \"neutral\"", "gear = \"reverse\"", "no `reverse` ratio"),
        (car(), "gear = \"neutral\"", "gear = 4", "a gear is from 1 to 3"),
        (car(), ", \"1700 rpm\"]", ", \"1700 rpm\", 1]", "2 values belong here, not 3"),
        (car(), "gears = [3.8, 2.3, 1.5]", "gears = []", "at least one gear"),
        (car(), "wheel = \"driven\"", "wheel = \"drivn\"", "driven"),
        (clock(), "teeth = 90", "teeth = 90.5", "whole number"),
        (clock(), "[\"wheel\", \"pinion\"]", "[\"wheel\", \"escape\"]", "is no gear"),
        (clock(), "backlash = \"0.1 mm\"", "backlash = 0.1", "less than a tooth's thickness"),
    ];
    for (text, right, wrong, words) in faults {
        let line = text[..text.find(right).unwrap()].matches('\n').count() + 1;
        let refusal = Folder::with_case(text.replace(right, wrong)).run("simulate case.toml").exits(2);
        refusal.says(words).says(&format!("case.toml:{line}:"));
    }
}

#[test]
fn a_reference_refuses_a_model_that_it_does_not_describe() {
    let refusals = [
        (car(), "powertrain", "knows nothing of events"),
        (clock(), "gear-train", "knows nothing of escapements"),
        (clock(), "clock", "one line from the first hinge"),
    ];
    for (text, reference, words) in refusals {
        let check = format!("[[checks]]\nname = 'x'\nmeasure = 't'\nreference = '{reference}'\ntolerance = 1");
        Folder::with_case(format!("{text}{check}")).run("validate case.toml").exits(2).says(words);
    }
}
