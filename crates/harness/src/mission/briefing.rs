//! The unfinished design as a file for the player, with the task in its comments.

use std::ops::Range;

use super::Mission;
use super::rules::{MISSION_KEYS, tree};
use super::text::{Language, amount};
use crate::case::{Case, Problem};
use crate::results::text::printable;

/// For each table that can take new parts: what is on offer, and the form of an entry.
const OFFERS: [(&str, &str, &str); 5] = [
    ("nodes", "offer.nodes", r#"NAME = { at = ["10 cm", "5 cm"] }"#),
    ("members", "offer.members", r#"NAME = { nodes = ["NODE", "NODE"], material = "KIND" }"#),
    ("wheels", "offer.wheels", r#"NAME = { node = "NODE", motor = "KIND", mount = "MEMBER", throttle = "50 %" }"#),
    (
        "servos",
        "offer.servos",
        r#"NAME = { node = "NODE", members = ["MEMBER", "MEMBER"], model = "KIND", target = "45°" }"#,
    ),
    ("actuators", "offer.actuators", r#"NAME = { nodes = ["NODE", "NODE"], target = "20 cm" }"#),
];

/// The lines of a mission's file from the first table of its design up to `[mission]`.
pub fn design_text(case: &Case) -> Result<Range<usize>, Problem> {
    let (root, text) = (tree(case)?, &case.source.text);
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let end = case.file.mission.as_ref().map_or(text.len(), |table| line_start(table.span.start));
    let is_design = |key: &str| !MISSION_KEYS.contains(&key) && !["format", "title", "about", "tags"].contains(&key);
    let places = || root.keys().filter(|key| is_design(key.get_ref())).map(|key| key.span());
    match places().find(|place| place.start > end) {
        Some(late) => Err(Problem::at(late.into(), "the design's tables come before [mission]")),
        None => Ok(places().map(|place| line_start(place.start)).min().unwrap_or(end)..end),
    }
}

pub fn area(low: [f64; 2], high: [f64; 2], language: Language) -> String {
    let [left, bottom, right, top] = [low[0], low[1], high[0], high[1]].map(|length| amount(length, "cm"));
    language.say("offer.area", &[("left", &left), ("right", &right), ("bottom", &bottom), ("top", &top)])
}

impl Mission<'_> {
    pub fn heading(&self, language: Language) -> String {
        let (number, title) = (self.table.number.to_string(), language.pick(&self.table.title));
        language.say("briefing.heading", &[("number", &number), ("title", title)])
    }

    /// The task, the goals and what is allowed, line by line.
    pub fn briefing(&self, language: Language) -> Result<Vec<String>, Problem> {
        let mut lines = vec![self.heading(language), String::new()];
        lines.extend(language.pick(&self.table.brief).trim().lines().map(printable));
        lines.extend([String::new(), language.word("briefing.goals")]);
        for goal in &self.goals {
            let (star, label) = ("★".repeat(goal.star), printable(language.pick(&goal.label)));
            lines.push(format!("  {star:3}  {label}: {}", goal.demand(language)));
        }
        lines.extend([String::new(), language.word("briefing.allowed")]);
        lines.extend(self.allowed(language)?.iter().map(|line| format!("  - {line}")));
        Ok(lines)
    }

    fn allowed(&self, language: Language) -> Result<Vec<String>, Problem> {
        let (mut lines, most) = (Vec::new(), self.table.may_add.most);
        if most > 0 {
            lines.push(language.say("offer.most", &[("most", &most.to_string())]));
        }
        let area = self.area()?.map(|[low, high]| area(low, high, language)).unwrap_or_default();
        let offer =
            |(table, key, _)| Some(language.say(key, &[("kinds", &self.offer(table)?.join(", ")), ("area", &area)]));
        lines.extend(OFFERS.into_iter().filter_map(offer));
        for setting in &self.table.may_set {
            let key = ("key", setting.key.as_str());
            lines.push(match self.range(setting)? {
                Some([least, most]) => language.say("offer.range", &[key, ("least", &least.1), ("most", &most.1)]),
                None if setting.choices.is_empty() => language.say("offer.set", &[key]),
                None => language.say("offer.choice", &[key, ("choices", &setting.choices.join(", "))]),
            });
        }
        lines.extend(self.table.may_remove.iter().map(|id| language.say("offer.remove", &[("part", id)])));
        Ok(lines)
    }

    /// The file that `mission start` writes.
    pub fn starting_design(&self, language: Language) -> Result<String, Problem> {
        let notes = self.briefing(language)?.into_iter().chain([String::new(), language.word("briefing.how")]);
        let mut lines: Vec<_> = notes.map(|line| format!("# {line}").trim_end().to_owned()).collect();
        lines.push(format!("\nformat = 1\ndesign_for = {}\n", toml::Value::from(self.name())));
        for line in self.case.source.text[self.design_text.clone()].trim_end().lines() {
            lines.push(line.into());
            for (table, _, form) in OFFERS.into_iter().filter(|(table, ..)| line.trim() == format!("[{table}]")) {
                let Some(kinds) = self.offer(table) else { continue };
                let form = form.replace("KIND", kinds.first().map_or("", String::as_str));
                lines.push(format!("# {}", language.say("briefing.form", &[("form", &form)])));
            }
        }
        Ok(lines.join("\n") + "\n")
    }
}
