//! Brings the example of a pattern as near to a wrong output as the pattern allows, so that a diff
//! of the two marks nothing that would have been accepted.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// What follows this many words of a text is taken as one.
const MOST_WORDS: usize = 400;
/// How many examples are tried, and how many bytes they may hold together.
const MOST_TRIES: usize = 300;
const MOST_BYTES: usize = 2 << 20;

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii()
}

/// Each word or other character, with the spaces after it.
fn words(mut text: &[u8]) -> Vec<&[u8]> {
    let mut words = Vec::new();
    while !text.is_empty() {
        let letters = text.iter().take_while(|byte| is_letter(byte)).count().max(1);
        let spaces = text[letters..].iter().take_while(|byte| **byte == b' ').count();
        let length = if words.len() < MOST_WORDS { letters + spaces } else { text.len() };
        words.push(&text[..length]);
        text = &text[length..];
    }
    words
}

/// An example in pieces, which is changed only in ways that the pattern accepts.
struct Example<'a> {
    accepts: &'a dyn Fn(&[u8]) -> bool,
    pieces: Vec<Vec<u8>>,
    tries_left: usize,
}

impl Example<'_> {
    fn takes(&mut self, index: usize, parts: &[&[&[u8]]]) -> bool {
        let Some(left) = self.tries_left.checked_sub(1) else { return false };
        self.tries_left = left;
        let before = std::mem::replace(&mut self.pieces[index], parts.concat().concat());
        let is_accepted = (self.accepts)(&self.pieces.concat());
        if !is_accepted {
            self.pieces[index] = before;
        }
        is_accepted
    }

    /// Where `theirs` will not do for its `own` words, keeps the fewest of those amid the most of
    /// theirs. The result must read well, so the two meet only between words.
    fn blend(&mut self, index: usize, own: &[&[u8]], theirs: &[&[u8]]) {
        let mut takes = |parts: &[&[&[u8]]]| self.takes(index, parts);
        if takes(&[theirs]) {
            return;
        }
        let start = breaks(own).rfind(|at| takes(&[&own[*at..]]));
        let own = &own[start.unwrap_or(0)..];
        let own = &own[..breaks(own).find(|at| takes(&[&own[..*at]])).unwrap_or(own.len())];
        let is_number = |words: &[&[u8]]| words.first().is_some_and(|it| it[0].is_ascii_digit());
        let may_go_before = |at: &usize| {
            let is_prompt = matches!(theirs[at - 1], [b'\n' | b':' | b'?' | b'>' | b'=', ..]);
            is_number(own) == is_number(&theirs[*at..]) && (is_prompt || start.is_some())
        };
        let kept = breaks(theirs).filter(may_go_before).rfind(|at| takes(&[&theirs[..*at], own]));
        let (before, rest) = theirs.split_at(kept.unwrap_or(0));
        let in_line = rest.iter().take_while(|word| word[0] != b'\n').count();
        (1..rest.len().min(in_line + 1)).any(|at| {
            let is_spaced = |words: &[&[u8]]| words.last().is_some_and(|it| it.ends_with(b" "));
            let space: &[u8] = if is_spaced(&rest[..at]) && !is_spaced(own) { b" " } else { b"" };
            let is_a_break =
                is_spaced(&rest[..at]) || matches!(rest[at], b"\n" | b", " | b"." | b"!");
            is_a_break && takes(&[before, own, &[space], &rest[at..]])
        });
    }
}

/// The places among `words` that follow a space or a newline.
fn breaks(words: &[&[u8]]) -> impl DoubleEndedIterator<Item = usize> {
    (1..words.len()).filter(|at| words[at - 1].last().is_some_and(u8::is_ascii_whitespace))
}

/// The two texts in matching pieces. Signs that agree amid a change do so by chance, and are part of it.
fn pieces(own: &[&[u8]], theirs: &[&[u8]]) -> Vec<(bool, Range<usize>, Range<usize>)> {
    let mut pieces: Vec<(bool, Range<usize>, Range<usize>)> = Vec::new();
    let steps = capture_diff_slices(Algorithm::Myers, own, theirs);
    for (tag, old, new) in steps.iter().map(|step| step.as_tag_tuple()) {
        // The place of a step's empty side cannot be relied on.
        let (one, other) = pieces.last().map_or((0, 0), |last| (last.1.end, last.2.end));
        let (old, new) = (one..one + old.len(), other..other + new.len());
        let is_same = tag == DiffTag::Equal
            && own[old.clone()].iter().any(|word| is_letter(&word[0]) || word[0] == b'\n');
        match pieces.last_mut() {
            Some((false, one, other)) if !is_same => (one.end, other.end) = (old.end, new.end),
            _ => pieces.push((is_same, old, new)),
        }
    }
    pieces
}

/// A text that the pattern `accepts` if it does `example`, in as many words of `actual` as can be.
pub fn nearest(accepts: &dyn Fn(&[u8]) -> bool, example: &[u8], actual: &[u8]) -> Vec<u8> {
    let (own, theirs) = (words(example), words(actual));
    let pairs = pieces(&own, &theirs);
    let pieces = pairs.iter().map(|(_, old, _)| own[old.clone()].concat()).collect();
    let tries_left = MOST_TRIES.min(MOST_BYTES / (example.len() + actual.len() + 1));
    let mut nearest = Example { accepts, pieces, tries_left };
    for (index, (_, old, new)) in pairs.into_iter().enumerate().filter(|(_, it)| !it.0) {
        nearest.blend(index, &own[old], &theirs[new]);
    }
    nearest.pieces.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_takes_what_the_pattern_allows_and_still_reads_well() {
        for (pattern, example, actual, wanted) in [
            (r"(?s).*\b8\b.*", "The total is 8", "I make it 7 cm\nBye", "I make it 8 cm\nBye"),
            (r"(?s).*\b8\b.*", "The total is 8", "7", "8"),
            (r"(?s).*\byes", "yes", "A number? no", "A number? yes"),
            (r".*BAD.*size.*-2.*", "BAD: size -2", "Bad size -2!", "BAD: size -2!"),
            (r".*BAD.*size.*-2.*", "BAD: size -2", "#--#\n#--#", "BAD: size -2"),
            (r"Took \d+ ms\nok", "Took 1 ms\nok", "Took 52 ms", "Took 52 ms\nok"),
        ] {
            let pattern = regex::bytes::Regex::new(&format!(r"\A(?:{pattern})\z")).unwrap();
            let found = nearest(&|it| pattern.is_match(it), example.as_bytes(), actual.as_bytes());
            assert_eq!(String::from_utf8_lossy(&found), wanted);
        }
    }
}
