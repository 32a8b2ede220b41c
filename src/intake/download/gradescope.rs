//! Gradescope: `submission_123` folders, and a YAML file that says whose each is.

use std::collections::BTreeMap;
use std::io;

use bstr::ByteSlice;
use jiff::tz::TimeZone;
use regex::regex;
use yaml_rust2::ScanError;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use super::attempts::Claim;
use super::entry::{Entry, HandedIn, Student};
use super::tree::{Item, Tree};
use crate::intake::collection::{Unreadable, unreadable};
use crate::intake::time::Written;
use crate::model::ByteSize;
use crate::text::{decode, listed};

const METADATA: &str = "submission_metadata.yml";

/// What the YAML file says about one folder.
#[derive(Default)]
struct Metadata {
    /// The students, by their place in the list.
    submitters: BTreeMap<usize, Student>,
    created: Option<HandedIn>,
    history: Vec<HandedIn>,
    /// Whether the parser gave up in it, so that the rest may be incomplete.
    is_damaged: bool,
}

/// What is known of each folder, by its name.
type Records = BTreeMap<String, Metadata>;

pub fn claims(tree: &Tree, items: &[Item]) -> Result<Vec<Option<Claim>>, Unreadable> {
    let Some(metadata) = items.iter().find(|item| item.name == METADATA) else {
        return Ok(Vec::new());
    };
    let bytes = tree.bytes_of(metadata, ByteSize::mib(1024))?;
    let fault = |fault: String| unreadable(tree.path_of(metadata))(io::Error::other(fault));
    let mut records = records(&decode(&without_results(&bytes)).0)
        .map_err(|error| fault(format!("{METADATA} is damaged: {error}")))?;
    let mut claims: Vec<Option<Claim>> =
        items.iter().map(|item| Some(claim(&item.name, records.remove(&item.name)?))).collect();
    claims.extend(records.into_iter().map(|(folder, record)| {
        let mut claim = claim(&folder, record);
        claim.entry.doubt = Some(format!("The export lists {folder}, but has no such folder."));
        Some(Claim { file_name: None, ..claim })
    }));
    Ok(claims)
}

fn claim(folder: &str, record: Metadata) -> Claim {
    let mut students: Vec<Student> = record.submitters.into_values().collect();
    students.sort_by(|one, other| one.email.cmp(&other.email));
    // The folder's number changes with each new attempt.
    let keys: Option<Vec<&str>> =
        students.iter().map(|each| each.email.as_deref().or(each.id.as_deref())).collect();
    let key = keys.filter(|keys| !keys.is_empty()).map_or(folder.to_owned(), |keys| keys.join("+"));
    let name = listed(students.iter().filter_map(|each| each.name.as_deref()), "and");
    let name = if name.is_empty() { key.clone() } else { name };
    students.resize_with(students.len().max(1), Student::default);
    // A student can make an earlier attempt the one that counts.
    let created = record.created.unwrap_or(HandedIn::Unknown);
    let mut attempts = record.history;
    attempts.retain(|time| *time < created);
    attempts.sort();
    attempts.push(created);
    let doubt = record.is_damaged.then(|| format!("What {METADATA} says of {folder} is damaged."));
    let entry = Entry { key, name, students, attempts, doubt, ..Entry::default() };
    Claim { entry, attempt: folder.to_owned(), file_name: Some(folder.to_owned()) }
}

/// Drops each `:results` by its indentation. They hold students' output, in a YAML 1.1 whose line
/// breaks and escapes a parser of today may refuse.
fn without_results(yaml: &[u8]) -> Vec<u8> {
    let (mut kept, mut results_at) = (Vec::new(), None);
    let breaks = regex::bytes::regex!(r"[\n\u{85}\u{2028}\u{2029}]|$").find_iter(yaml);
    let mut start = 0;
    for end in breaks.map(|found| found.end()) {
        let line = &yaml[std::mem::replace(&mut start, end)..end];
        let text = line.trim_start_with(|c| c == ' ');
        // Within a text, only a line break or the closing quotation mark can stand further left.
        let is_structure = text.first().is_some_and(|first| first.is_ascii_graphic())
            && !matches!(text.trim_ascii_end(), b"'" | b"\"");
        if results_at.is_some_and(|indent| line.len() - text.len() > indent || !is_structure) {
            continue;
        }
        let key = text.strip_prefix(b"- ").unwrap_or(text);
        results_at = key.starts_with(b":results:").then_some(line.len() - key.len());
        match results_at {
            Some(indent) => kept.extend([&line[..indent], b":results:\n"].concat()),
            None => kept.extend(line),
        }
    }
    kept
}

/// If the whole cannot be read, each submission is read by itself, so that damage stays with it.
fn records(text: &str) -> Result<Records, ScanError> {
    let mut records = Records::new();
    let Err(error) = parse(text, &mut records) else { return Ok(records) };
    records.clear();
    let starts = Vec::from_iter(regex!(r"(?m)^submission_[0-9]+:").find_iter(text));
    let ends = starts.iter().skip(1).map(|next| next.start()).chain([text.len()]);
    for (start, end) in starts.iter().zip(ends) {
        let own = &text[start.start()..end];
        if parse(own, &mut records).is_err() {
            let folder = start.as_str().trim_end_matches(':');
            records.entry(folder.to_owned()).or_default().is_damaged = true;
        }
    }
    if records.is_empty() { Err(error) } else { Ok(records) }
}

/// Where the parser stands in one mapping or list.
enum Level {
    AwaitingKey,
    Under(String),
    AtIndex(usize),
}

/// Goes by events, since an id such as `00123` must stay text.
fn parse(text: &str, records: &mut Records) -> Result<(), ScanError> {
    let mut parser = Parser::new_from_str(text);
    let mut anchors = BTreeMap::new();
    let mut levels: Vec<Level> = Vec::new();
    loop {
        let scalar = match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::MappingStart(..) => {
                levels.push(Level::AwaitingKey);
                continue;
            }
            Event::SequenceStart(..) => {
                levels.push(Level::AtIndex(0));
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => levels.pop().and(None),
            Event::Scalar(text, TScalarStyle::Plain, ..) if text == "~" || text == "null" => None,
            Event::Scalar(text, _, anchor, _) => {
                anchors.extend((anchor > 0).then(|| (anchor, text.clone())));
                Some(text)
            }
            Event::Alias(anchor) => anchors.get(&anchor).cloned(),
            _ => continue,
        };
        if let Some(level @ Level::AwaitingKey) = levels.last_mut() {
            *level = Level::Under(scalar.unwrap_or_default().trim_start_matches(':').to_owned());
            continue;
        }
        if let (Some(value), [Level::Under(folder), place @ ..]) = (scalar, &levels[..]) {
            note(records.entry(folder.clone()).or_default(), place, value);
        }
        match levels.last_mut() {
            Some(Level::AtIndex(index)) => *index += 1,
            Some(level) => *level = Level::AwaitingKey,
            None => {}
        }
    }
}

fn note(record: &mut Metadata, place: &[Level], value: String) {
    let time = || {
        let instant = value.parse::<Written>().ok()?.as_arrival(Some(&TimeZone::UTC));
        instant.map(HandedIn::At)
    };
    match place {
        [Level::Under(key)] if key == "created_at" => record.created = time(),
        [Level::Under(list), Level::AtIndex(index), Level::Under(key)] => {
            if list == "history" && key == "created_at" {
                record.history.extend(time());
            } else if list == "submitters" && !value.is_empty() {
                let student = record.submitters.entry(*index).or_default();
                match key.as_str() {
                    "name" => student.name = Some(value),
                    "sid" => student.id = Some(value),
                    "email" => student.email = Some(value),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}
