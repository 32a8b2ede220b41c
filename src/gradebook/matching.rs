//! Which row of a gradebook is whose. In doubt, none is.

use std::collections::{BTreeMap, BTreeSet};

use super::folder_names::Prefixes;
use super::identity::{Identity, Token, some_of, words};
use super::layout::Layout;
use super::roster::{ListedStudent, Roster};
use super::worksheet::as_in_file_names;
use crate::intake::download::{Entry, Lms, Student};
use crate::text::listed;

/// Indices into the roster's students.
type Rows = BTreeSet<usize>;

/// The roster's rows, by everything that can identify them.
struct Index<'a> {
    roster: &'a Roster,
    lms: Lms,
    prefixes: Prefixes<'a>,
    by_token: BTreeMap<Token, Rows>,
    by_lms_id: BTreeMap<Token, Rows>,
    by_group: BTreeMap<Vec<String>, Rows>,
}

/// The rows that one student of the download may have. There may be none.
enum Match {
    Sure(Rows),
    /// The identifier fits this row, but the name differs.
    Renamed(usize),
    Doubtful(Rows),
}

/// Gives each listed student their entry, and says what a person should confirm.
pub fn pair(roster: &mut Roster, lms: Lms, entries: &[Entry]) -> Vec<String> {
    let index = Index::new(roster, lms, Prefixes::of(lms, entries));
    let label = |row: &usize| roster.students[*row].identity.label();
    let (mut warnings, mut renamed) = (Vec::new(), Vec::new());
    let mut claims: BTreeMap<usize, BTreeMap<usize, bool>> = BTreeMap::new();
    for (number, entry) in entries.iter().enumerate() {
        for student in &entry.students {
            let (rows, is_sure) = match index.find(student) {
                Match::Sure(rows) => (rows, true),
                Match::Renamed(row) => {
                    renamed.push(format!("{} as {}", entry.label(), label(&row)));
                    (Rows::from([row]), true)
                }
                Match::Doubtful(rows) => {
                    let (entry, names) =
                        (entry.label(), listed(rows.iter().take(5).map(label), "or"));
                    warnings.push(format!(
                        "{entry} could be {names}, so no row is filled. Enter that grade by hand."
                    ));
                    (rows, false)
                }
            };
            for row in rows {
                claims.entry(row).or_default().insert(number, is_sure);
            }
        }
    }
    if !renamed.is_empty() {
        let renamed = some_of(renamed);
        warnings
            .push(format!("Matched by id, login or email, though the names differ: {renamed}."));
    }
    for (row, claims) in claims {
        let owner = &mut roster.students[row];
        owner.may_have_work = true;
        if claims.values().eq([&true]) {
            owner.entry = claims.keys().next().copied();
        }
        if claims.len() > 1 && claims.values().any(|is_sure| *is_sure) {
            let names = listed(claims.keys().take(5).map(|at| entries[*at].label()), "or");
            let student = owner.identity.label();
            warnings.push(format!("The work of {student} could be {names}, so that row is not filled. Enter its grade by hand."));
        }
    }
    warnings
}

impl<'a> Index<'a> {
    fn new(roster: &'a Roster, lms: Lms, prefixes: Prefixes<'a>) -> Self {
        let (by_token, by_lms_id, by_group) = Default::default();
        let mut index = Self { roster, lms, prefixes, by_token, by_lms_id, by_group };
        let groups = roster.group_column();
        for (at, owner) in roster.students.iter().enumerate() {
            for token in owner.identity.tokens(lms == Lms::Canvas) {
                index.by_token.entry(token).or_default().insert(at);
            }
            if let Some(id) = &owner.lms_id {
                index.by_lms_id.entry(Token::code(id)).or_default().insert(at);
            }
            if let Some(group) = roster.row(owner).filled(groups) {
                index.by_group.entry(words(&as_in_file_names(group))).or_default().insert(at);
            }
        }
        index
    }

    fn rows(&self, token: &Token) -> Rows {
        self.by_token.get(token).cloned().unwrap_or_default()
    }

    fn find(&self, student: &Student) -> Match {
        let name = student.name.as_deref().unwrap_or_default();
        let mut by_name = self.rows(&Token::name(name));
        let with_id = |id: &str| self.by_lms_id.get(&Token::code(id)).cloned().unwrap_or_default();
        let by_code = match (self.lms, self.roster.layout, &student.id) {
            (Lms::Moodle, Layout::Moodle, _) if let Some(group) = self.group(name) => return group,
            (Lms::Moodle, Layout::Moodle, Some(id)) => return self.participant(name, with_id(id)),
            (Lms::Canvas, Layout::Canvas, Some(id)) => {
                return self.confirmed(with_id(id), name, by_name);
            }
            _ => self.by_code(student),
        };
        if !by_code.is_empty() {
            return self.confirmed(by_code, name, by_name);
        }
        // A folder can be named after anything that identifies its student.
        let is_only_named =
            student.id.is_none() && student.login.is_none() && student.email.is_none();
        if is_only_named && self.lms != Lms::Brightspace {
            by_name.extend(self.rows(&Token::code(name)));
        }
        if by_name.is_empty() {
            let mut by_login = self.prefixes.logins(name).map(|it| self.rows(&Token::code(it)));
            by_name = by_login.find(|rows| !rows.is_empty()).unwrap_or_default();
        }
        let is_someone_else = |row: &usize| {
            let Identity { ids, logins, emails, .. } = &self.roster.students[*row].identity;
            (student.login.is_some() && !logins.is_empty())
                || (student.email.is_some() && !emails.is_empty())
                // What Brightspace puts before a name may be a number that the export lacks.
                || (self.lms == Lms::Gradescope && student.id.is_some() && !ids.is_empty())
        };
        match by_name.len() > 1 || by_name.iter().any(is_someone_else) {
            true => Match::Doubtful(by_name),
            false => Match::Sure(by_name),
        }
    }

    /// The numbers of Canvas and Moodle mean nothing outside their own gradebooks.
    fn student_number<'s>(&self, student: &'s Student) -> Option<&'s String> {
        student.id.as_ref().filter(|_| matches!(self.lms, Lms::Gradescope | Lms::Brightspace))
    }

    fn by_code(&self, student: &Student) -> Rows {
        let codes = [self.student_number(student), student.login.as_ref(), student.email.as_ref()];
        let rows = |code: Token| {
            let is_lms_id = |row: &usize| {
                let ListedStudent { identity, lms_id, .. } = &self.roster.students[*row];
                let equal = identity.identifiers().filter(|each| Token::code(each) == code);
                lms_id.as_ref().is_some_and(|id| Token::code(id) == code) && equal.count() < 2
            };
            self.rows(&code).into_iter().filter(|row| !is_lms_id(row)).collect::<Rows>()
        };
        codes.into_iter().flatten().flat_map(|code| rows(Token::code(code))).collect()
    }

    /// An identifier decides, unless the name is that of another row.
    fn confirmed(&self, by_code: Rows, name: &str, by_name: Rows) -> Match {
        let Some(&row) = by_code.first() else { return Match::Sure(by_code) };
        let has_names = !name.is_empty() && self.roster.students[row].identity.name.is_some();
        match () {
            () if by_code.len() > 1 => Match::Doubtful(by_code),
            () if by_name.contains(&row) || !has_names => Match::Sure(by_code),
            () if by_name.is_empty() => Match::Renamed(row),
            () => Match::Doubtful(&by_code | &by_name),
        }
    }

    /// The members of the Moodle group after which a folder is named.
    fn group(&self, name: &str) -> Option<Match> {
        let (roster, column, name) =
            (self.roster, self.roster.group_column(), as_in_file_names(name));
        let alike = self.by_group.get(&words(&name))?;
        let spelling = |row: &usize| roster.row(&roster.students[*row]).filled(column);
        // Teams called `C++` and `C#` have the same words.
        let is_exact = |row: &usize| spelling(row).is_some_and(|it| as_in_file_names(it) == name);
        let exact: Rows = alike.iter().copied().filter(is_exact).collect();
        let rows = if exact.is_empty() { alike.clone() } else { exact };
        Some(match rows.iter().map(spelling).collect::<BTreeSet<_>>().len() {
            1 => Match::Sure(rows),
            _ => Match::Doubtful(rows),
        })
    }

    /// Moodle numbers groups and participants apart, so the name must agree too.
    fn participant(&self, name: &str, by_id: Rows) -> Match {
        let own = words(name);
        // In a language unknown, any cell can be the name. Under blind marking, the first is.
        let agrees = |row: &usize| {
            let cells = &self.roster.row(&self.roster.students[*row]).cells;
            let is_blind = words(cells[0].trim_end_matches(char::is_numeric)) == own;
            let is_part = |cell: Vec<String>| {
                cell.len() >= own.len().clamp(1, 2) && cell.iter().all(|word| own.contains(word))
            };
            is_blind || cells.iter().any(|cell| is_part(words(&as_in_file_names(cell))))
        };
        match by_id.len() < 2 && by_id.iter().all(agrees) {
            true => Match::Sure(by_id),
            false => Match::Doubtful(by_id),
        }
    }
}
