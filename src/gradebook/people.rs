//! Finds whom a row of marks, extensions or adjustments is about.

use std::collections::{BTreeMap, BTreeSet};

use super::folder_names::Prefixes;
use super::identity::{Identity, IdentityColumns, Token, column, columns, words};
use super::roster::Roster;
use super::sheet::{CsvFile, Row, Sheet};
use crate::intake::download::{Entry, Lms, Student};
use crate::text::{listed, nearest};

pub const COMMENTS: [&str; 6] = ["comment", "comments", "reason", "note", "notes", "feedback"];

/// Someone whom a row can name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Person {
    /// An index of an entry.
    Author(usize),
    /// The index of a listed student who has no entry.
    Listed(usize),
}

/// Whom a row is about. If there is no entry, it holds a sentence that says why.
pub enum Lookup<'a> {
    Author(&'a Entry),
    /// The student is in the gradebook, but has no submission.
    Absent(String),
    Unknown(String),
}

/// Everyone in the download or the gradebook, by each name and identifier that they have.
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
        let prefixes = Prefixes::of(lms, entries);
        for (at, entry) in entries.iter().enumerate() {
            let logins = prefixes.logins(&entry.name).map(str::to_owned).collect();
            know(&Identity { logins, ..Identity::default() }, Person::Author(at));
            let (name, id) = (Some(entry.name.clone()), Some(entry.key.clone()));
            let whole = Student { name, id, ..Student::default() };
            for Student { name, id, login, email } in entry.students.iter().cloned().chain([whole])
            {
                let ids = [id, login, email].into_iter().flatten().collect();
                know(&Identity { name, ids, ..Identity::default() }, Person::Author(at));
            }
        }
        for (at, student) in roster.iter().flat_map(|roster| roster.students.iter().enumerate()) {
            know(&student.identity, student.entry.map_or(Person::Listed(at), Person::Author));
        }
        Self { entries, roster, is_run_together: lms == Lms::Canvas, by_token }
    }

    fn label(&self, person: &Person) -> String {
        match *person {
            Person::Author(at) => self.entries[at].label(),
            Person::Listed(at) => {
                self.roster.map_or(String::new(), |roster| roster.students[at].identity.label())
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
        let mut tokens = vec![Token::code(text)];
        if is_name {
            tokens.push(Token::name(text));
        }
        if is_name && self.is_run_together {
            tokens.extend(Token::run_together(text));
        }
        tokens.iter().filter_map(|token| self.by_token.get(token)).flatten().copied().collect()
    }

    /// Fails if the row fits several people, or its cells name different ones.
    pub fn find(
        &self,
        table: &Table,
        row: &Row,
        warnings: &mut Vec<String>,
    ) -> Result<Lookup<'a>, String> {
        let (at, mut doubts) = (|message: String| table.sheet.at(row, message), Vec::new());
        let found = self.identify(&table.naming.identity(row), &mut doubts).map_err(at);
        warnings.extend(doubts.into_iter().map(at));
        found
    }

    /// The same for one cell, which holds a name or an identifier.
    pub fn named(&self, text: &str) -> Result<Lookup<'a>, String> {
        self.identify(
            &Identity { name: Some(text.to_owned()), ..Identity::default() },
            &mut Vec::new(),
        )
    }

    fn identify(
        &self,
        identity: &Identity,
        warnings: &mut Vec<String>,
    ) -> Result<Lookup<'a>, String> {
        let who = identity.label();
        if who.is_empty() {
            return Err("the row names no student".to_owned());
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
        let index = match Vec::from_iter(&common)[..] {
            [Person::Author(index)] => *index,
            [Person::Listed(_)] => {
                let why = "is in the gradebook, but no submission is known to be theirs";
                return Ok(Lookup::Absent(format!("{who} {why}")));
            }
            [] if found.is_empty() => {
                let known = self.entries.iter().flat_map(|entry| [&*entry.name, &*entry.key]);
                let near = nearest(&who, known).map(|name| format!(" (the nearest is {name})"));
                let near = near.unwrap_or_default();
                return Ok(Lookup::Unknown(format!("no submission is by {who}{near}")));
            }
            [] => {
                let names = names(&found.into_iter().flatten().collect());
                return Err(format!("the cells disagree on whether this is {names}"));
            }
            _ => {
                let advice = "write one of those in full, or an id";
                return Err(format!("{who} could be {}; {advice}", names(&common)));
            }
        };
        let (entry, label) = (&self.entries[index], self.entries[index].label());
        if !by_code.is_empty() && by_code.iter().all(BTreeSet::is_empty) {
            warnings.push(format!("{who} was taken for {label}, by the name alone."));
        }
        // A nickname is harmless, but a stranger's name means that the id is the wrong one.
        let known = words(&label).concat();
        let is_strange = |name: &String| {
            self.called(name, true).is_empty() && !words(name).iter().any(|it| known.contains(it))
        };
        let has_names = entry.students.iter().all(|student| student.name.is_some());
        if has_names && identity.name.iter().any(is_strange) {
            return Err(format!("the cells disagree: the id of {who} is that of {label}"));
        }
        Ok(Lookup::Author(entry))
    }
}

/// A sheet that staff keep, with a row for each decision about a student.
pub struct Table {
    pub sheet: Sheet,
    naming: IdentityColumns,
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
        let is_header = |header: &Row| {
            IdentityColumns::is_in(header) && column(header, &kinds.concat()).is_some()
        };
        let sheet = Sheet::read(input, &wanted, |rows| is_header(&rows[0]))?;
        sheet.check_rows()?;
        let (header, naming) = (&sheet.header, IdentityColumns::of(&sheet.header));
        if let Some(names) = kinds.iter().find(|names| columns(header, names).count() > 1) {
            return Err(sheet.at(header, format!("two columns mean {}; keep one", names[0])));
        }
        let known: Vec<usize> =
            columns(header, &[&kinds.concat()[..], &COMMENTS].concat()).collect();
        for (at, heading) in header.cells.iter().enumerate() {
            if !known.contains(&at) && !naming.uses(at) && !heading.is_empty() {
                warnings.push(sheet.at(header, format!("the column \"{heading}\" is not used.")));
            }
        }
        Ok(Self { sheet, naming })
    }

    /// The row's cell in the column with one of these headings, unless it is empty.
    pub fn cell<'r>(&self, row: &'r Row, names: &[&str]) -> Option<&'r str> {
        row.filled(column(&self.sheet.header, names))
    }
}
