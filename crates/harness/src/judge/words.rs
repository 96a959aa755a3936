//! Outcomes in words, such as the mode of a breakage.

use super::formula::Names;
use crate::case::Problem;
use crate::case::check::CheckTable;
use crate::case::value::folded;

/// The words that the outcome `name` should be, unless another run is to give them.
pub fn expected_words(name: &str, table: &CheckTable, names: Names) -> Result<Option<String>, Problem> {
    let numeric = [&table.tolerance, &table.relative_tolerance, &table.at_least, &table.at_most, &table.trend];
    let mut unused = numeric.into_iter().flatten().map(|key| key.span).chain(table.data.as_ref().map(|key| key.span));
    let overruled =
        table.expect.as_ref().filter(|_| table.against.is_some() || table.reference.is_some()).map(|key| key.span);
    if let Some(span) = overruled {
        return Err(Problem::at(span, "the right words come from `expect` or from a source, not from both"));
    }
    if let Some(span) = unused.next() {
        return Err(Problem::at(span, format!("`{name}` is in words, which must match exactly")));
    }
    match (&table.expect, names.reference) {
        (Some(written), _) => names.scope.text(written).map(Some),
        (None, Some(record)) => match record.values.get(name) {
            Some(words) => Ok(Some(words.to_string())),
            None => Err(Problem::at(table.name.span, format!("the reference does not give `{name}`"))),
        },
        (None, None) => Ok(None),
    }
}

/// Ids keep their letter case, and only breakage has an order.
pub fn same_words(name: &str, measured: &str, expected: &str) -> bool {
    let words = |text: &str| {
        let word = |word: &str| if name == "break_mode" { folded(word) } else { word.trim().to_owned() };
        let mut words: Vec<_> = text.split(',').map(word).collect();
        if name == "slack" {
            words.sort();
        }
        words
    };
    words(measured) == words(expected)
}
