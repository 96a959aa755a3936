//! Tables to a checked model.

use super::file::CaseFile;
use super::model::Model;
use super::{Problem, Scope};

pub fn build(_file: &CaseFile, _scope: &Scope) -> Result<(Model, Vec<Problem>), Problem> {
    Err(Problem::new("models cannot be built yet"))
}
