//! Keeps a panic in one case or study from costing the results of the others.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::case::{Case, Problem};
use crate::judge;
use crate::results::{CaseResult, Row, Status};
use crate::run::Solver;

const CRASH: &str = "runs without a crash";

/// The result of `work`, or words for its panic. Its place in the source has gone to standard error.
pub fn panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    // Cases share nothing that changes, so none can leave another's state half made.
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        format!("mechanica panicked, which is a bug in it: {}", message.unwrap_or("no message"))
    })
}

/// Turns a panic into a failed gate, as it is no fault of the file.
pub fn case(case: &Case, judge: impl FnOnce() -> Result<CaseResult, Problem>) -> Result<CaseResult, Problem> {
    panic(judge).unwrap_or_else(|message| {
        let (check, solver) = (CRASH.into(), Solver::default().name().into());
        let row = Row { check, solver, status: Status::Fail, note: Some(message), line: 1, ..Row::default() };
        Ok(CaseResult { rows: vec![row], ..judge::described(case) })
    })
}

pub fn has_crashed(result: &CaseResult) -> bool {
    matches!(&result.rows[..], [row] if row.check == CRASH && row.status == Status::Fail)
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::judge::Options;
    use crate::results::{Results, Verdict};
    use crate::{report, run};

    #[test]
    fn a_panic_in_the_engine_fails_its_case_and_no_other() {
        let cases = ["first", "second", "third"].map(|id| {
            let text = format!(
                "format = 1\nrun.duration = 1\nnodes.{id} = {{ at = [0, 0], mass = 1 }}\n\
                 checks = [{{ name = 'falls', measure = '{id}.vy', expect = -9.81, tolerance = '1 %' }}]"
            );
            Case::from_text(id, &text).unwrap()
        });
        let engine: &judge::Engine = &|model, settings, keep| {
            assert!(model.nodes[0].id != "second", "a fault at {}", model.nodes[0].id);
            run::run(model, settings, keep)
        };
        let judged = |it: &Case| case(it, || Ok(judge::judge(it, Options { engine, baselines: true })?.0)).unwrap();
        let results = Results { cases: cases.par_iter().map(judged).collect(), ..Results::default() };
        let outcomes = Vec::from_iter(results.cases.iter().map(|result| (result.verdict(), has_crashed(result))));
        assert_eq!(outcomes, [(Verdict::Pass, false), (Verdict::Fail, true), (Verdict::Pass, false)]);
        assert!(report::summary(&results, None).contains("a fault at second"));
        report::write(&results, tempfile::tempdir().unwrap().path()).unwrap();
    }
}
