//! The columns that `simulate` prints.

use super::Error;
use crate::case::columns::{Column, Reading};
use crate::case::model::Model;
use crate::case::suggestion;
use crate::results::text::{printable, shortened};

/// `t` and the columns that match any of the `patterns`, or all if there are none, in the trace's order. The ledger's
/// are among them `with_ledger`, or for a pattern that names the ledger.
pub fn columns(model: &Model, with_ledger: bool, patterns: &[String]) -> Result<Vec<Column>, Error> {
    let mut columns = model.columns_with_ledger();
    let is_offered =
        |column: &Column, pattern: &str| with_ledger || !column.is_of_ledger() || pattern.starts_with("ledger");
    // An id may start or end with a space, so a pattern is tried as it was typed too.
    let picks = |pattern: &str, column: &Column| {
        is_offered(column, pattern.trim()) && (matches(pattern.trim(), &column.name) || matches(pattern, &column.name))
    };
    if let Some(pattern) = patterns.iter().find(|pattern| !columns.iter().any(|column| picks(pattern, column))) {
        let advice = advice(pattern.trim(), &columns).map(|advice| format!("; {advice}")).unwrap_or_default();
        return Err(Error::Usage(printable(&format!("no column matches `{}`{advice}", shortened(pattern, 80)))));
    }
    columns.retain(|column| match patterns {
        [] => is_offered(column, ""),
        _ => column.reading == Reading::Time || patterns.iter().any(|pattern| picks(pattern, column)),
    });
    Ok(columns)
}

fn advice(pattern: &str, columns: &[Column]) -> Option<String> {
    if columns.iter().any(|column| matches(pattern, &column.name)) {
        return Some("add --ledger for the ledger's columns".into());
    }
    let names = || columns.iter().map(|column| column.name.as_str());
    let parts = || names().filter_map(|name| name.rsplit_once('.'));
    if parts().any(|(id, _)| id == pattern) {
        return Some(format!("did you mean `{pattern}.*`?"));
    }
    // Patterns of the same form as the one that was typed.
    let alike: indexmap::IndexSet<String> = match (pattern.ends_with(".*"), pattern.starts_with("*.")) {
        (true, _) => parts().map(|(id, _)| format!("{id}.*")).collect(),
        (_, true) => parts().map(|(_, field)| format!("*.{field}")).collect(),
        _ => names().map(String::from).collect(),
    };
    suggestion(pattern, alike.iter().map(String::as_str))
}

/// `*` stands for any characters, and `?` for one.
fn matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (Vec::from_iter(pattern.chars()), Vec::from_iter(name.chars()));
    // Only the last star need ever take more, so the work is at most the product of the lengths.
    let (mut at, mut read, mut star) = (0, 0, None);
    while read < name.len() {
        match (pattern.get(at), star) {
            (Some('*'), _) => (at, star) = (at + 1, Some((at + 1, read))),
            (Some(&sign), _) if sign == '?' || sign == name[read] => (at, read) = (at + 1, read + 1),
            (_, Some((after, taken))) => (at, read, star) = (after, taken + 1, Some((after, taken + 1))),
            (_, None) => return false,
        }
    }
    pattern[at..].iter().all(|&sign| sign == '*')
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_pattern_matches_the_whole_name() {
        for (pattern, name) in [("A.*", "A.x"), ("*.v?", "Ω.vx"), ("*", "t"), ("*a*b", "aabab"), ("A.x**", "A.x")] {
            assert!(matches(pattern, name), "{pattern}");
        }
        for (pattern, name) in [("A.*", "AB.x"), ("A.v", "A.vx"), ("", "t"), ("*.x", "A.vx"), ("t?", "t")] {
            assert!(!matches(pattern, name), "{pattern}");
        }
    }
}
