//! The comment that says who wrote a program. Only its labels are checked.

use regex::regex;

use crate::lang::{Code, Inspection};
use crate::text::listed;

/// Each row spells one label, in lower case and without spaces or punctuation.
const SPELLINGS: [&str; 6] = [
    "name names fullname studentname firstname lastname myname author authors",
    "login loginid loginname logon logonid username userid netid directoryid",
    "studentid studentnumber studentnum studentno studentidentification universityid id sid uid",
    "section sectionnumber sectionnum sectionno sectionid sectionname sect sec",
    "ta tas taname tasname nameofta nameofmyta nameoftheta teachingassistant teachingassistants \
     teachingassistantname nameofteachingassistant nameofmyteachingassistant",
    // Listed so that their second word is not taken for the student's name.
    "filename programname projectname coursename classname instructorname professorname",
];

/// The most words that one spelling can be split into.
const LONGEST_LABEL: usize = 6;

/// `read` is the language's way to find the comments before the code.
pub fn check(fields: &[String], code: &Code<'_>, read: fn(&str) -> String) -> Inspection {
    let Some(main) = code.file_called(code.main.as_str()) else {
        let doubt = format!("{} is not among the submitted files.", code.main);
        return Inspection::in_doubt(Some(doubt));
    };
    let mut found = Inspection::default();
    let header = read(main.text().trim_start_matches('\u{feff}'));
    let phrases: Vec<_> = header.split(['\n', ':', ',', ';', '|', '=']).map(words).collect();
    let missing: Vec<_> = fields.iter().filter(|field| !mentions(&phrases, field)).collect();
    if header.is_empty() || !missing.is_empty() {
        let message = match (header.is_empty(), listed(missing, "and")) {
            (true, missing) if missing.is_empty() => "There is no comment before the code.".into(),
            (true, missing) => format!("There is no comment before the code to give {missing}."),
            (false, missing) => format!("The comment before the code is missing {missing}."),
        };
        found.report(&main.path, 1, message);
    }
    found
}

/// The lower-case words and numbers of a phrase, without possessive endings.
fn words(phrase: &str) -> Vec<String> {
    let word = regex!(r"([\p{L}\p{M}]+|\d+)(?:\.?['’]\p{L}+)?");
    let phrase = phrase.to_lowercase().replace('#', " number ");
    word.captures_iter(&phrase).map(|word| word[1].to_owned()).collect()
}

fn mentions(phrases: &[Vec<String>], field: &str) -> bool {
    let field = words(field);
    let spelling = field.concat();
    phrases.iter().any(|phrase| match label_spelled(&spelling) {
        // The last row holds several labels, so a field among them must match to the letter.
        Some(label) if label + 1 < SPELLINGS.len() => labels(phrase).contains(&label),
        _ => (1..=field.len() + LONGEST_LABEL)
            .any(|length| phrase.windows(length).any(|run| run.concat() == spelling)),
    })
}

fn label_spelled(spelling: &str) -> Option<usize> {
    SPELLINGS.iter().position(|row| row.split(' ').any(|known| known == spelling))
}

/// The longest spelling wins, so that "TA's name" is not also "name".
fn labels(mut phrase: &[String]) -> Vec<usize> {
    let mut labels = Vec::new();
    while !phrase.is_empty() {
        let longest = (1..=phrase.len().min(LONGEST_LABEL))
            .rev()
            .find_map(|length| Some((length, label_spelled(&phrase[..length].concat())?)));
        labels.extend(longest.map(|(_, label)| label));
        phrase = &phrase[longest.map_or(1, |(length, _)| length)..];
    }
    labels
}
