//! A user's own CSV, such as measurements or another solver's output.

use std::collections::HashMap;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::Record;
use crate::case::check::DataTable;
use crate::case::value::{DECIMAL_COMMA, unit};
use crate::case::{Dimension, Origin, Problem, suggestion};

const LAST_HEADER_ROW: usize = 100;
const NO_HEADING: &str = "there is no heading";

/// A column of the file that a check uses.
struct Used<'a> {
    name: &'a str,
    place: usize,
    /// Its unit in SI.
    factor: f64,
}

/// Reads `t` and those of the `wanted` columns that the file has. Other columns are not looked at.
pub fn read(case: &Origin, table: &DataTable, wanted: &HashMap<&str, Dimension>) -> Result<Record, Problem> {
    let separator = table.separator.as_ref().map_or(Ok(b','), |sign| match u8::try_from(sign.value) {
        Ok(byte) if byte == b'\t' || byte == b' ' || byte.is_ascii_punctuation() && !b"\".-+".contains(&byte) => {
            Ok(byte)
        }
        _ => Err(Problem::at(sign.span, "a separator is a tab, a space or a sign such as `;`")),
    })?;
    let source = case.beside(&table.file).read().map_err(|error| Problem::at(table.file.span, error.to_string()))?;
    let renamed = table.columns.0.iter().map(|(name, heading)| (name.as_str(), heading.as_str())).collect();
    parse(&source.text, separator, &renamed, wanted)
        .map_err(|fault| Problem::at(table.file.span, format!("{}: {fault}", source.path)))
}

fn parse(
    text: &str,
    separator: u8,
    renamed: &HashMap<&str, &str>,
    wanted: &HashMap<&str, Dimension>,
) -> Result<Record, String> {
    // With one kind of line end, and a separator on each empty line, the reader counts rows as a spreadsheet does.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let blank = char::from(separator).to_string();
    let text = text.lines().map(|line| if line.is_empty() { &blank } else { line }).collect::<Vec<_>>().join("\n");
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    let rows = reader.from_reader(text.as_bytes()).into_records().zip(1..);
    let mut rows = rows.filter(|(row, _)| !row.as_ref().is_ok_and(|row| row.iter().all(str::is_empty)));
    // Instruments write a title or their settings above the header. If no row serves, the first is the one explained.
    let mut first_fault = None;
    let (header, used) = loop {
        let Some((Ok(row), _)) = rows.next().filter(|&(_, number)| number <= LAST_HEADER_ROW) else {
            return Err(first_fault.unwrap_or("the file is empty".into()));
        };
        match used_columns(&row, renamed, wanted) {
            Ok(used) => break (row, used),
            Err(fault) if row.len() > 1 && !fault.starts_with(NO_HEADING) => return Err(fault),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    };

    let mut record = Record::default();
    for (row, number) in rows {
        let row = row.map_err(|error| format!("row {number}: {error}"))?;
        if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            return Err(format!("row {number} has more cells than the header; if a number is split, {DECIMAL_COMMA}"));
        }
        let cell = |column: &Used| row.get(column.place).unwrap_or_default();
        if used.iter().all(|column| cell(column).is_empty()) {
            continue;
        }
        for column in &used {
            let value = number_in(cell(column))
                .map_err(|fault| format!("row {number}, under `{}`: {fault}", &header[column.place]))?;
            record.columns.entry(column.name.into()).or_default().push(value * column.factor);
        }
        if matches!(record.columns["t"][..], [.., before, now] if now <= before) {
            return Err(format!("row {number}: the time is not later than in the row before"));
        }
    }
    record.times = record.columns.get("t").ok_or("there is no row of numbers under the header")?.clone();
    Ok(record)
}

fn number_in(cell: &str) -> Result<f64, String> {
    let shown: String = cell.chars().take(40).collect();
    match cell.replace('−', "-").parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        _ if cell.is_empty() => Err("the cell is empty".into()),
        _ if cell.contains(',') => Err(format!("`{shown}` has a comma; {DECIMAL_COMMA}")),
        _ => Err(format!("`{shown}` is not a finite number")),
    }
}

/// A heading's name, and its unit if it has one in brackets: `C.y (mm)` or `t [ms]`.
fn name_and_unit(heading: &str) -> (&str, Option<&str>) {
    match heading.strip_suffix([')', ']']).and_then(|open| open.rsplit_once(['(', '['])) {
        Some((name, unit)) => (name.trim(), Some(unit.trim()).filter(|unit| !["", "-"].contains(unit))),
        None => (heading, None),
    }
}

fn used_columns<'a>(
    header: &StringRecord,
    renamed: &HashMap<&str, &str>,
    wanted: &HashMap<&'a str, Dimension>,
) -> Result<Vec<Used<'a>>, String> {
    let mut wanted: Vec<_> = wanted.iter().map(|(&name, &dimension)| (name, dimension)).collect();
    wanted.retain(|&(name, _)| name != "t");
    wanted.sort_by_key(|&(name, _)| name);
    let mut used = Vec::new();
    for (name, dimension) in [("t", Dimension::TIME)].into_iter().chain(wanted) {
        let sought = renamed.get(name).copied().unwrap_or(name).trim();
        let matches = |heading: &str| heading == sought || name_and_unit(heading).0 == sought;
        let resembles = |heading: &str| {
            let own = name_and_unit(heading).0.to_lowercase();
            own == sought.to_lowercase() || sought == "t" && own == "time"
        };
        let is_exact = header.iter().any(matches);
        let mut found =
            header.iter().enumerate().filter(|(_, own)| if is_exact { matches(own) } else { resembles(own) });
        match (found.next(), found.next()) {
            (Some(_), Some(_)) => return Err(format!("two columns could be `{sought}`; name one in `columns`")),
            (Some((place, heading)), None) => {
                let written = name_and_unit(heading).1.filter(|_| heading != name).map(unit).transpose();
                let size = written.map_err(|problem| format!("in the heading `{heading}`, {}", problem.message))?;
                if size.is_some_and(|size| !size.fits(dimension)) {
                    return Err(format!("the unit of `{heading}` does not measure {dimension}"));
                }
                used.push(Used { name, place, factor: size.map_or(1.0, |size| size.value) });
            }
            (None, _) if header.len() == 1 => {
                return Err(
                    "the header has only one cell; state the file's `separator`, such as \";\" or \"\\t\"".into()
                );
            }
            (None, _) if name == "t" || renamed.contains_key(name) => {
                let advice = suggestion(sought, header.iter().map(|heading| name_and_unit(heading).0));
                return Err(format!("{NO_HEADING} `{sought}`; {}", advice.unwrap_or_default()));
            }
            (None, _) => {}
        }
    }
    Ok(used)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, separator: u8) -> Result<(Vec<f64>, Vec<f64>), String> {
        let record = parse(text, separator, &HashMap::new(), &HashMap::from([("C.y", Dimension::LENGTH)]))?;
        Ok((record.times.clone(), record.column("C.y").unwrap()))
    }

    #[test]
    fn files_as_people_save_them_read_alike() {
        let clean = read("t,C.y\n0,-0.5\n0.25,2\n", b',').unwrap();
        assert_eq!(clean, (vec![0.0, 0.25], vec![-0.5, 2.0]));
        for (text, separator) in [
            ("\r\nTime [ms], note ,\"C.y (mm)\"\r\n0,\"a, b\",−500\r\n\r\n,,\r\n,end,\r\n250,,2e3,", b','),
            ("Drop test\nrate,4 Hz\n\nTIME,c.Y\n0,-0.5\n0.25,2", b','),
            ("T (K),t,C.y\n290,0,-0.5\n291,0.25,2", b','),
            ("C.y;t\r-0.5;0\r2;0.25", b';'),
            ("t (s)\tC.y (m)\n0\t-0.5\n.25\t+2\n", b'\t'),
        ] {
            assert_eq!(read(text, separator).unwrap(), clean, "{text}");
        }
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        for (text, separator, words) in [
            ("t,C.y\r\n0,1\r\n\r\n1,x\r\n", b',', "row 4, under `C.y`: `x`"),
            ("t,C.y\n0,NaN", b',', "row 2"),
            ("t,C.y\n0\n", b',', "empty"),
            ("t,C.y\n0,1,5\n", b',', "decimal point"),
            ("t;C.y\n0;1,5\n", b';', "decimal point"),
            ("t;C.y\n0;1\n", b',', "separator"),
            ("t,C.y (kg)\n0,1\n", b',', "does not measure a length"),
            ("t,C.y,C.y\n0,1,2\n", b',', "two columns"),
            ("t,C.y\n1,1\n1,2\n", b',', "row 3: the time"),
            ("t,C.y\n", b',', "no row"),
            ("0,1\n1,2\n", b',', "no heading `t`"),
        ] {
            let message = read(text, separator).unwrap_err();
            assert!(message.contains(words), "{text}: {message}");
        }
    }
}
