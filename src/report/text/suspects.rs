//! The lines that are probably wrong, each with a caret and a question.

use super::page::{
    BAD, BOLD, COLUMNS, FAINT, GOOD, NOTICE, PLAIN, Page, after_opening, chop, clip,
};
use crate::record::{Change, Explanation, Record, Suspect};
use crate::report::alike::Alike;
use crate::report::inert::defused;
use crate::report::view::View;
use crate::report::words;
use crate::text::{visible, width};

const MOST_INDENT: usize = 8;
/// How much of what follows the caret a clipped line keeps in view.
const COLUMNS_AFTER: usize = 20;
const ROWS_PER_SIDE: usize = 8;

/// The suspects of a report that explains `failures`, on a page of their own.
pub fn beside(view: &View, failures: &[Alike<'_>]) -> Page {
    let smallest = view.record().smallest.iter().map(|it| &it.explanation);
    let all = smallest.chain(failures.iter().map(|it| it.explanation));
    // Only the first is sure to be shown in full.
    let shown = Vec::from_iter(all.take(if view.is_verbose { usize::MAX } else { 1 }));
    draw(view.record(), &shown)
}

/// The plain `feedback` on the failure `shown`, with the suspects after its opening.
pub fn added_to(feedback: &str, record: &Record, shown: Option<&Explanation>) -> String {
    let suspects = draw(record, shown.as_slice()).finish();
    after_opening(feedback, &anstream::adapter::strip_str(suspects.trim_end()).to_string())
}

/// Leaves out those that a failure `shown` has told already.
fn draw(record: &Record, shown: &[&Explanation]) -> Page {
    let mut page = Page::default();
    for claim in words::claims(record) {
        if claim.suspects.iter().all(|it| it.is_told_by(shown)) {
            continue;
        }
        page.section(BOLD, &claim.sentence);
        let suspects = claim.in_order();
        let digits = suspects.iter().map(|it| it.place.line.to_string().len()).max().unwrap_or(1);
        let first = &suspects[0].place;
        let is_scattered =
            suspects.iter().any(|it| (&it.place.file, it.place.cell) != (&first.file, first.cell));
        for suspect in suspects {
            if is_scattered {
                page.paragraph("  ", FAINT, suspect.place.place());
            }
            line(&mut page, suspect, digits);
            suspect.change().into_iter().for_each(|change| edit(&mut page, change, digits));
        }
        claim.footnote.iter().for_each(|footnote| page.say(FAINT, footnote));
    }
    page
}

fn line(page: &mut Page, suspect: &Suspect, digits: usize) {
    let gutter = |label: &str| format!("  {label:>digits$} | ");
    let (numbered, blank) = (gutter(&suspect.place.line.to_string()), gutter(""));
    let room = COLUMNS - blank.len();
    let [before, marked, after] = suspect.pieces().map(visible);
    let spare = room.saturating_sub(width(&before) + width(&marked) + width(&after) + 1);
    let before = " ".repeat(suspect.indent().min(MOST_INDENT).min(spare)) + &before;
    // An empty span at the end of the line still needs a column for its caret.
    let wanted = (width(&marked).min(room / 2) + width(&after).min(COLUMNS_AFTER)).max(1);
    let before = end_of(&before, room - wanted);
    let rest = clip(&format!("{marked}{after}"), room - width(&before));
    page.line(&[(FAINT, &numbered), (PLAIN, &before), (PLAIN, &rest)]);

    // Respelling a CI service's command makes the line longer.
    let column = width(&defused(format!("{blank}{before}"))) - blank.len();
    let carets = match suspect.span {
        Some(_) => "^".repeat(width(&marked).min(width(&rest)).max(1)) + " ",
        None => String::new(),
    };
    let mut under = |column: usize, text: &str| {
        page.line(&[(FAINT, &blank), (PLAIN, &" ".repeat(column)), (NOTICE.bold(), text)]);
    };
    let question = words::mistake_at(suspect).question;
    if column + carets.len() + question.len() <= room {
        under(column, &format!("{carets}{question}"));
    } else {
        under(column, &carets);
        under(column.min(room.saturating_sub(question.len())), question);
    }
}

/// The end of `text` in `columns`, with a mark if that loses anything.
fn end_of(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let mut ends = text.char_indices().map(|(at, _)| &text[at..]);
    format!("...{}", ends.find(|end| width(end) + 3 <= columns).unwrap_or_default())
}

fn edit(page: &mut Page, change: &Change, digits: usize) {
    let indent = " ".repeat(digits + 3);
    for (sign, style, lines) in [("- ", BAD, &change.before), ("+ ", GOOD, &change.after)] {
        let mut rows = Vec::new();
        for line in lines {
            let parts = chop(&visible(line), COLUMNS - indent.len() - sign.len()).into_iter();
            rows.extend(parts.enumerate().map(|(at, it)| (if at == 0 { sign } else { "  " }, it)));
        }
        for (sign, row) in rows.iter().take(ROWS_PER_SIDE) {
            page.line(&[(PLAIN, &indent), (style, sign), (style, row)]);
        }
        if rows.len() > ROWS_PER_SIDE {
            page.line(&[(PLAIN, &indent), (FAINT, "(the rest is cut)")]);
        }
    }
}
