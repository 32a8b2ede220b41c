//! Students' text in the CSV files that markwell writes.

use std::borrow::Cow;

use crate::intake::download::{Entry, HandedIn};
use crate::text::visible;

/// `text` on one line, and so that no spreadsheet takes it for a formula. It still needs quoting.
pub fn cell(text: &str) -> Cow<'_, str> {
    let safe = guarded(&visible(text));
    if safe == text { Cow::Borrowed(text) } else { Cow::Owned(safe) }
}

/// `text`, with an apostrophe before whatever a spreadsheet would take for a formula. Where the list
/// separator is a semicolon, it starts a new cell after each.
pub fn guarded(text: &str) -> String {
    let parts = text.split_inclusive([';', '\n']);
    parts.flat_map(|part| [if is_formula(part) { "'" } else { "" }, part]).collect()
}

/// The opposite of [`guarded`].
pub fn unguarded(text: &str) -> String {
    let parts = text.split_inclusive([';', '\n']);
    parts.map(|part| part.strip_prefix('\'').filter(|it| is_formula(it)).unwrap_or(part)).collect()
}

/// Apostrophes are passed over, so that a text's own get a further one, and so survive.
fn is_formula(part: &str) -> bool {
    part.trim_start_matches([' ', '"', '\''])
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// The `info.csv` from which Dolos learns whose each file is.
pub fn dolos_info<'a, P: AsRef<str>>(files: impl IntoIterator<Item = (P, &'a Entry)>) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let row = |(path, entry): (P, &Entry)| {
        let created = match entry.handed_in() {
            time @ (HandedIn::At(_) | HandedIn::Local(_)) => time.to_string(),
            _ => String::new(),
        };
        let path = path.as_ref();
        // A path must stay one that opens.
        let path = if cell(path) == path { path.to_owned() } else { format!("./{path}") };
        format!("{},{},{created}\n", quoted(&path), quoted(&cell(&entry.label())))
    };
    "filename,full_name,created_at\n".to_owned() + &String::from_iter(files.into_iter().map(row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_stays_text() {
        assert_eq!(cell("=1+1"), "'=1+1");
        assert_eq!(cell(" @SUM(A1)"), "' @SUM(A1)");
        assert_eq!(cell("a;-2+3"), "a;'-2+3");
        assert_eq!(cell("\t=1\r\n"), r"\t=1\r\n");
        assert_eq!(cell("Zoë O'Neil-王"), "Zoë O'Neil-王");
    }
}
