//! Students' own deadlines, and the times of work that the download does not date.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::people::{COMMENTS, Lookup, People, Table};
use super::sheet::{CsvFile, Row};
use crate::intake::Period;
use crate::intake::time::Written;

const DUE: [&str; 6] = ["due", "duedate", "deadline", "newdue", "newduedate", "newdeadline"];
const EXTENSION: [&str; 1] = ["extension"];
const DAYS: [&str; 2] = ["days", "extensiondays"];
const HOURS: [&str; 2] = ["hours", "extensionhours"];
const HANDED_IN: [&str; 4] = ["handed_in", "handedin", "submitted", "submittedat"];

pub const NEEDS_ZONE: &str = "give the course's with --time-zone, such as America/Toronto";

/// What the staff say about one entry's deadline and time.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Extension {
    pub due: Option<Timestamp>,
    pub handed_in: Option<Timestamp>,
}

/// The extensions, by the keys of their entries.
pub type Extensions = BTreeMap<String, Extension>;

/// The deadline of the whole class.
pub struct Calendar {
    pub due: Option<Timestamp>,
    pub zone: Option<TimeZone>,
}

pub fn read(
    input: &CsvFile,
    people: &People,
    calendar: &Calendar,
    warnings: &mut Vec<String>,
) -> Result<Extensions, String> {
    let table = Table::read(input, &[&DUE, &EXTENSION, &DAYS, &HOURS, &HANDED_IN], warnings)?;
    let mut extensions = Extensions::new();
    for row in &table.sheet.rows {
        let at = |message: String| table.sheet.at(row, message);
        let new = extension(&table, row, calendar).map_err(at)?;
        if new == Extension::default() {
            // A class list has many rows without either.
            let reason = table.cell(row, &COMMENTS);
            warnings.extend(reason.map(|_| at("the row gives a reason but no time.".to_owned())));
            continue;
        }
        let entry = match people.find(&table, row, warnings)? {
            Lookup::Author(entry) => entry,
            // Someone with an extension may well have handed in nothing yet.
            Lookup::Absent(sentence) | Lookup::Unknown(sentence) => {
                warnings.push(at(format!("{sentence}, so the row has no effect.")));
                continue;
            }
        };
        let who = entry.label();
        if new.due.zip(calendar.due).is_some_and(|(own, usual)| own < usual) {
            warnings.push(at(format!("the deadline of {who} is before that of the class.")));
        }
        let known = extensions.entry(entry.key.clone()).or_default();
        for (known, new) in [(&mut known.due, new.due), (&mut known.handed_in, new.handed_in)] {
            if known.zip(new).is_some_and(|(known, new)| known != new) {
                return Err(at(format!("an earlier row gives {who} another time; keep one")));
            }
            *known = known.or(new);
        }
    }
    Ok(extensions)
}

fn extension(table: &Table, row: &Row, calendar: &Calendar) -> Result<Extension, String> {
    let cell = |names: &[&str]| table.cell(row, names);
    let zone = calendar.zone.as_ref();
    let no_zone = |text: &str| format!("\"{text}\" is in no time zone; {NEEDS_ZONE}");
    let date = |text: &str| text.parse::<Written>()?.as_deadline(zone).ok_or_else(|| no_zone(text));
    let length = |text: &str, unit: &str| {
        let period = text.parse().or_else(|_: String| format!("{text}{unit}").parse());
        let refusal = |advice| format!("\"{text}\" is not an extension; {advice}");
        calendar.extended_by(period.map_err(refusal)?)
    };
    // A column called extension is as often given a date.
    let either =
        |text: &str| if text.parse::<Written>().is_ok() { date(text) } else { length(text, "") };
    let dues = [
        cell(&DUE).map(date),
        cell(&EXTENSION).map(either),
        cell(&DAYS).map(|text| length(text, "d")),
        cell(&HOURS).map(|text| length(text, "h")),
    ];
    let dues: Vec<Timestamp> = dues.into_iter().flatten().collect::<Result<_, _>>()?;
    if dues.iter().any(|due| *due != dues[0]) {
        return Err("the row gives two deadlines; keep one".to_owned());
    }
    let arrival =
        |text: &str| text.parse::<Written>()?.as_arrival(zone).ok_or_else(|| no_zone(text));
    let handed_in = cell(&HANDED_IN).map(arrival).transpose()?;
    Ok(Extension { due: dues.first().copied(), handed_in })
}

impl Calendar {
    fn extended_by(&self, period: Period) -> Result<Timestamp, String> {
        let due = self.due.ok_or("there is no deadline to extend; give one with --due")?;
        let extended = period.end(1, due, self.zone.as_ref().unwrap_or(&TimeZone::UTC));
        extended.ok_or_else(|| "the extension is too long".to_owned())
    }
}
