//! Whom a row of extensions or adjustments is about.

use std::collections::{BTreeMap, BTreeSet};

use super::identity::{Identity, Naming, Token, column, columns, words};
use super::roster::Roster;
use super::sheet::{CsvFile, Row, Sheet};
use crate::intake::download::{Entry, Lms};
use crate::text::{listed, nearest};

pub const COMMENTS: [&str; 6] = ["comment", "comments", "reason", "note", "notes", "feedback"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Person {
    /// An index of an entry.
    Author(usize),
    /// An index of one of the roster's members, who has no entry.
    Listed(usize),
}

pub enum Whom<'a> {
    Author(&'a Entry),
    /// In the gradebook, but with no submission. Both hold a sentence that says so.
    Absent(String),
    Unknown(String),
}

pub struct People<'a> {
    entries: &'a [Entry],
    roster: Option<&'a Roster>,
    is_run_together: bool,
    by_token: BTreeMap<Token, BTreeSet<Person>>,
}

impl<'a> People<'a> {
    pub fn new(lms: Lms, entries: &'a [Entry], roster: Option<&'a Roster>) -> Self {
        let mut by_token: BTreeMap<Token, BTreeSet<Person>> = BTreeMap::new();
        let mut know = |identity: &Identity, person| {
            for token in identity.tokens(false) {
                by_token.entry(token).or_default().insert(person);
            }
        };
        for (at, entry) in entries.iter().enumerate() {
            let whole = Identity {
                name: Some(entry.name.clone()),
                ids: vec![entry.key.clone()],
                ..Identity::default()
            };
            know(&whole, Person::Author(at));
            for student in entry.students.iter().cloned() {
                let ids =
                    [student.id, student.login, student.email].into_iter().flatten().collect();
                know(
                    &Identity { name: student.name, ids, ..Identity::default() },
                    Person::Author(at),
                );
            }
        }
        for (at, member) in roster.iter().flat_map(|roster| roster.members.iter().enumerate()) {
            let person = if member.is_matched {
                Person::Author(member.entries[0])
            } else {
                Person::Listed(at)
            };
            know(&member.identity, person);
        }
        Self { entries, roster, is_run_together: lms == Lms::Canvas, by_token }
    }

    fn label(&self, person: &Person) -> String {
        match *person {
            Person::Author(at) => self.entries[at].label(),
            Person::Listed(at) => {
                self.roster.map_or(String::new(), |roster| roster.members[at].identity.label())
            }
        }
    }

    fn called(&self, text: &str, is_name: bool) -> BTreeSet<Person> {
        // What markwell itself prints for an entry always means that entry.
        let is_exact = |entry: &Entry| {
            (entry.key == text && text.parse::<u64>().is_err())
                || (text.ends_with(')') && entry.label() == text)
        };
        if let Some(at) = self.entries.iter().position(is_exact) {
            return BTreeSet::from([Person::Author(at)]);
        }
        let joined = Token::run_together(text).filter(|_| is_name && self.is_run_together);
        let tokens =
            [Token::code(text)].into_iter().chain(is_name.then(|| Token::name(text))).chain(joined);
        tokens.filter_map(|token| self.by_token.get(&token)).flatten().copied().collect()
    }

    /// Fails if the row fits several people, or its cells name different ones.
    pub fn find(
        &self,
        table: &Table,
        row: &Row,
        warnings: &mut Vec<String>,
    ) -> Result<Whom<'a>, String> {
        let identity = table.naming.identity(row);
        let (who, at) = (identity.label(), |message: String| table.sheet.at(row, message));
        if who.is_empty() {
            return Err(at("the row names no student".to_owned()));
        }
        let by_code: Vec<_> = identity.identifiers().map(|text| self.called(text, false)).collect();
        let by_name = identity.name.iter().map(|name| self.called(name, true));
        let found: Vec<_> =
            by_name.chain(by_code.iter().cloned()).filter(|each| !each.is_empty()).collect();
        let common =
            found.iter().cloned().reduce(|common, each| &common & &each).unwrap_or_default();
        let names = |people: &BTreeSet<Person>| {
            listed(people.iter().take(5).map(|each| self.label(each)), "or")
        };
        match Vec::from_iter(&common)[..] {
            [] if found.is_empty() => {
                let known = self.entries.iter().flat_map(|entry| [&*entry.name, &*entry.key]);
                let near = nearest(&who, known).map(|name| format!(" (the nearest is {name})"));
                Ok(Whom::Unknown(at(format!(
                    "no submission is by {who}{}",
                    near.unwrap_or_default()
                ))))
            }
            [Person::Listed(_)] => Ok(Whom::Absent(at(format!(
                "{who} is in the gradebook, but no submission is known to be theirs"
            )))),
            [Person::Author(index)] => {
                let entry = &self.entries[*index];
                if !by_code.is_empty() && by_code.iter().all(BTreeSet::is_empty) {
                    warnings.push(at(format!(
                        "{who} was taken for {}, by the name alone.",
                        entry.label()
                    )));
                }
                // A nickname is harmless, but a stranger's name means that the id is the wrong one.
                let known = words(&entry.label()).concat();
                let is_foreign =
                    |name: &String| !words(name).iter().any(|word| known.contains(word.as_str()));
                if entry.students.iter().all(|student| student.name.is_some())
                    && identity
                        .name
                        .iter()
                        .any(|name| self.called(name, true).is_empty() && is_foreign(name))
                {
                    return Err(at(format!(
                        "the cells disagree: the id of {who} is that of {}",
                        entry.label()
                    )));
                }
                Ok(Whom::Author(entry))
            }
            [] => Err(at(format!(
                "the cells disagree on whether this is {}",
                names(&found.into_iter().flatten().collect())
            ))),
            _ => Err(at(format!(
                "{who} could be {}; write one of those in full, or an id",
                names(&common)
            ))),
        }
    }
}

/// A sheet that staff keep, with a row for each decision about a student.
pub struct Table {
    pub sheet: Sheet,
    naming: Naming,
}

impl Table {
    /// `kinds` holds the headings of each kind of column, of which it needs one.
    pub fn read(
        input: &CsvFile,
        kinds: &[&[&str]],
        warnings: &mut Vec<String>,
    ) -> Result<Self, String> {
        let wanted =
            format!("student and one of {}", listed(kinds.iter().map(|names| names[0]), "or"));
        let is_header =
            |header: &Row| Naming::is_in(header) && column(header, &kinds.concat()).is_some();
        let sheet = Sheet::read(input, &wanted, |rows| is_header(&rows[0]))?;
        let (header, naming) = (&sheet.header, Naming::of(&sheet.header));
        if let Some(names) = kinds.iter().find(|names| columns(header, names).count() > 1) {
            return Err(sheet.at(header, format!("two columns mean {}; keep one", names[0])));
        }
        let known: Vec<usize> =
            columns(header, &[&kinds.concat()[..], &COMMENTS].concat()).collect();
        let is_unknown = |at: &usize| !known.contains(at) && !naming.uses(*at);
        for at in
            (0..header.cells.len()).filter(is_unknown).filter(|at| !header.get(*at).is_empty())
        {
            warnings
                .push(sheet.at(header, format!("the column \"{}\" is not used.", header.get(at))));
        }
        let last = header.cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or_default();
        let overflows = |row: &&Row| row.cells.iter().skip(last + 1).any(|cell| !cell.is_empty());
        if let Some(row) = sheet.rows.iter().find(overflows) {
            let delimiter = char::from(sheet.delimiter);
            let advice = format!("put quotation marks around a cell that holds {delimiter:?}");
            return Err(sheet.at(row, format!("the row has more cells than the header; {advice}")));
        }
        Ok(Self { sheet, naming })
    }

    pub fn column(&self, names: &[&str]) -> Option<usize> {
        column(&self.sheet.header, names)
    }
}
