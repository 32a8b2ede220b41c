//! The ways in which a row names a person, in forms that can be compared.

use regex::regex;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::sheet::Row;
use crate::text::{count, listed};

const IDS: [&str; 9] = [
    "id",
    "sid",
    "studentid",
    "studentnumber",
    "idnumber",
    "sisuserid",
    "orgdefinedid",
    "identifier",
    "key",
];
const LOGINS: [&str; 10] = [
    "login",
    "loginid",
    "sisloginid",
    "username",
    "user",
    "userid",
    "netid",
    "github",
    "githublogin",
    "githubusername",
];
const EMAILS: [&str; 5] = ["email", "emailaddress", "mail", "emailadresse", "adressedecourriel"];
const NAMES: [&str; 7] = [
    "student",
    "name",
    "fullname",
    "studentname",
    "vollstandigername",
    "nomcomplet",
    "nombrecompleto",
];
const FIRST_NAMES: [&str; 5] = ["firstname", "givenname", "vorname", "prenom", "nombre"];
const LAST_NAMES: [&str; 6] = ["lastname", "surname", "familyname", "nachname", "nom", "apellidos"];

/// Splits `text` into words in lower case, without accents or punctuation.
pub fn words(text: &str) -> Vec<String> {
    let is_kept = |c: &char| !matches!(c, '\u{300}'..='\u{36f}' | '\'' | '’');
    let plain: String = text.nfkd().filter(is_kept).flat_map(char::to_lowercase).collect();
    let parts = plain.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    parts.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The first column whose heading is among `names`, however it is spaced.
pub fn column(header: &Row, names: &[&str]) -> Option<usize> {
    columns(header, names).next()
}

pub fn columns(header: &Row, names: &[&str]) -> impl Iterator<Item = usize> {
    (0..header.cells.len()).filter(|at| names.contains(&&*words(header.get(*at)).concat()))
}

/// A list of people that stays short.
pub fn some_of(labels: Vec<String>) -> String {
    const MOST: usize = 10;
    let more = (labels.len() > MOST).then(|| count(labels.len() - MOST, "other"));
    listed(labels.into_iter().take(MOST).chain(more), "and")
}

/// An identifier or a name, in a form that is equal for all of its spellings.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    Code(String),
    Name(Vec<String>),
}

impl Token {
    /// Brightspace puts `#` before an id. A spreadsheet or a script drops its leading zeros, groups
    /// its digits, adds `.0`, or guards it as `="0042"`.
    pub fn code(text: &str) -> Self {
        let bare = text.trim().trim_start_matches(['#', '\'', '=']).trim_matches('"');
        let number =
            regex!(r"^([0-9]+|[0-9]{1,3}(?:[,.'\s][0-9]{3})+)(?:[.,]00?)?$").captures(bare);
        let digits = number.map(|parts| parts[1].replace(|c: char| !c.is_ascii_digit(), ""));
        Self::Code(match digits.and_then(|digits| digits.parse::<u128>().ok()) {
            Some(number) => number.to_string(),
            None => bare.nfc().flat_map(char::to_lowercase).collect(),
        })
    }

    /// The family name can come first or last.
    pub fn name(text: &str) -> Self {
        let mut words = words(text);
        words.sort();
        Self::Name(words)
    }

    /// As Canvas would run the name together, whichever of its words begins the family name.
    pub fn run_together(text: &str) -> impl Iterator<Item = Self> {
        let words = words(text);
        (0..words.len())
            .map(move |at| Self::Name(vec![[&words[at..], &words[..at]].concat().concat()]))
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Code(code) => code.is_empty(),
            Self::Name(words) => words.is_empty(),
        }
    }
}

/// What a row or a download says of one person.
#[derive(Clone, Default)]
pub struct Identity {
    pub name: Option<String>,
    pub ids: Vec<String>,
    pub logins: Vec<String>,
    pub emails: Vec<String>,
}

impl Identity {
    pub fn identifiers(&self) -> impl Iterator<Item = &str> {
        self.ids.iter().chain(&self.logins).chain(&self.emails).map(String::as_str)
    }

    /// Every token by which someone might look for this person.
    pub fn tokens(&self, is_run_together: bool) -> Vec<Token> {
        let mailboxes = self.identifiers().filter_map(|each| Some(each.split_once('@')?.0));
        let name = self.name.as_deref().unwrap_or_default();
        // A column headed `student` can hold logins as well as names.
        let codes = self.identifiers().chain(mailboxes).chain([name]).map(Token::code);
        let mut tokens: Vec<Token> = codes.chain([Token::name(name)]).collect();
        if is_run_together {
            tokens.extend(Token::run_together(name));
        }
        tokens.into_iter().filter(|token| !token.is_empty()).collect()
    }

    pub fn label(&self) -> String {
        match (&self.name, self.identifiers().next().map(|id| id.trim_start_matches('#'))) {
            (Some(name), Some(id)) => format!("{name} ({id})"),
            (name, id) => name.as_deref().or(id).unwrap_or_default().to_owned(),
        }
    }
}

/// The columns of a table that say whom a row is about.
pub struct IdentityColumns {
    name: Vec<usize>,
    pub ids: Vec<usize>,
    logins: Vec<usize>,
    emails: Vec<usize>,
}

impl IdentityColumns {
    pub fn of(header: &Row) -> Self {
        let halves = column(header, &FIRST_NAMES).zip(column(header, &LAST_NAMES));
        let whole = || column(header, &NAMES).or(column(header, &["nom", "nombre"]));
        Self {
            name: halves.map_or_else(|| Vec::from_iter(whole()), |(first, last)| vec![first, last]),
            ids: columns(header, &IDS).collect(),
            logins: columns(header, &LOGINS).collect(),
            emails: columns(header, &EMAILS).collect(),
        }
    }

    pub fn uses(&self, column: usize) -> bool {
        [&self.name, &self.ids, &self.logins, &self.emails].iter().any(|it| it.contains(&column))
    }

    pub fn is_in(header: &Row) -> bool {
        let naming = Self::of(header);
        (0..header.cells.len()).any(|column| naming.uses(column))
    }

    pub fn identity(&self, row: &Row) -> Identity {
        let cells = |columns: &[usize]| -> Vec<String> {
            let filled = columns.iter().filter_map(|column| row.filled(Some(*column)));
            filled.filter(|cell| !["#", "-"].contains(cell)).map(str::to_owned).collect()
        };
        Identity {
            name: Some(cells(&self.name).join(" ")).filter(|name| !name.is_empty()),
            ids: cells(&self.ids),
            logins: cells(&self.logins),
            emails: cells(&self.emails),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_in_either_order_and_without_its_accents() {
        assert_eq!(Token::name("O’Neil, Zoe\u{308}"), Token::name("zoë_o'neil"));
        assert_ne!(Token::name("Jane Doe"), Token::name("Jane A. Doe"));
        assert_ne!(Token::name("कुमार"), Token::name("कमार"));
    }

    #[test]
    fn an_identifier_keeps_its_punctuation() {
        for saved in ["#004821", "4821.0", "4821,00", "4,821", "4 821", "4,821.00", "=\"04821\""] {
            assert_eq!(Token::code(saved), Token::code("4821"), "{saved}");
        }
        assert_ne!(Token::code("48.21"), Token::code("4821"));
        assert_eq!(Token::code("J.Doe"), Token::code("j.doe"));
        assert_ne!(Token::code("j.doe"), Token::code("jdoe"));
    }
}
