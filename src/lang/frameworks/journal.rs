//! Reads the journal that a driver keeps.
//!
//! An entry is a kind, and fields of the form `key=value`. ASCII's separators divide them. `open`
//! starts a file or class, and `test` a test. `fail` and `end` apply to what was last started.
//! A driver also marks the start of each test on stdout, to show which of them printed what.

use super::outcome::{Failure, Outcome, Status};
use crate::runner;

/// The variable that tells a driver where its journal is.
pub const VARIABLE: &str = "MARKWELL_JOURNAL";
/// This ends an entry, and each id on a driver's stdin.
pub const END: char = '\x1e';
const FIELD: char = '\x1f';

/// What one run of a driver came to.
#[derive(Default)]
pub struct Journal {
    /// What has ended, in that order.
    pub ended: Vec<Outcome>,
    /// What the run ended in the middle of.
    pub open: Option<Outcome>,
}

pub fn read(journal: &[u8], stdout: &[u8]) -> Journal {
    let text = String::from_utf8_lossy(journal);
    let mut printed = stdout.split(|byte| char::from(*byte) == END).skip(1);
    let (mut ended, mut open) = (Vec::new(), Vec::<Outcome>::new());
    let ends = [END, runner::Journal::TEST_BEGINS.into()];
    // An entry without its end was cut short.
    for entry in text.split_inclusive(ends).filter_map(|entry| entry.strip_suffix(ends)) {
        let (kind, fields) = entry.split_once(FIELD).unwrap_or((entry, ""));
        let field = |key: &str| {
            fields.rsplit(FIELD).find_map(|field| field.strip_prefix(key)?.strip_prefix('='))
        };
        let text = |key| field(key).unwrap_or_default().to_owned();
        let number = |key| field(key)?.parse::<f64>().ok().filter(|it| it.is_finite());
        match (kind, open.last_mut()) {
            ("open", _) => open.push(Outcome { id: text("id"), ..Outcome::default() }),
            ("test", _) => open.push(Outcome {
                id: text("id"),
                name: Some(text("name")),
                description: text("description"),
                weight: number("weight"),
                is_hidden: field("visibility")
                    .is_some_and(|it| !it.eq_ignore_ascii_case("visible")),
                printed: printed.next().unwrap_or_default().to_vec(),
                ..Outcome::default()
            }),
            ("fail", Some(Outcome { failure: failure @ None, .. })) => {
                let line = field("line").and_then(|line| line.parse().ok());
                *failure = Some(Failure {
                    place: Some(text("file")).filter(|file| !file.is_empty()).zip(line),
                    values: field("expected").map(|it| (it.to_owned(), text("actual"))),
                    trace: text("trace"),
                    known: text("known").split_whitespace().map(str::to_owned).collect(),
                    ..Failure::of(status(&text("status")), &text("message"))
                });
            }
            ("end", Some(last)) => {
                last.score = number("score");
                ended.extend(open.pop());
            }
            _ => {}
        }
    }
    // A failure that is on record holds, whatever ended the run after it.
    ended.extend(open.pop_if(|last| last.failure.is_some()));
    Journal { ended, open: open.pop() }
}

fn status(word: &str) -> Status {
    match word {
        "threw" => Status::Threw,
        "exited" => Status::Exited,
        "skipped" => Status::Skipped,
        "missing" => Status::Missing,
        "uncompiled" => Status::Uncompiled,
        "cut" => Status::Cut,
        _ => Status::Failed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_start_of_a_journal_shows_a_failing_test_as_passed() {
        let whole =
            "open\x1fid=a::\x1etest\x1fid=a::t\x1fname=t\x1dfail\x1fstatus=failed\x1eend\x1e";
        for length in 0..=whole.len() {
            let journal = read(&whole.as_bytes()[..length], b"");
            assert!(journal.ended.iter().all(|it| it.failure.is_some()), "{length}");
        }
        assert_eq!(read(whole.as_bytes(), b"early\x1eown").ended[0].printed, b"own");
    }
}
