//! One or two lines as they are shown: cut to fit, with their changed characters marked and visible.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use unicode_security::skeleton;

use super::align::Numbered;
use super::comparison::Comparison;
use crate::text::{Glyph, glyphs, width};

/// The columns that a line may take, so that it fits in 80 with its label.
const COLUMNS: usize = 60;
/// How many characters before a difference stay in view when a line is cut.
const LEAD: usize = 20;
const CUT: &str = "...";

/// A piece of a shown line, which is marked if it differs from the other side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub is_changed: bool,
}

/// One side of a row of a diff.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    pub number: usize,
    pub spans: Vec<Span>,
}

impl Line {
    pub fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }

    /// Adds as much of what stands around it as there is room for.
    pub fn between(mut self, before: &[u8], after: &[u8]) -> Self {
        let room = (COLUMNS.saturating_sub(width(&self.text())) / 2).min(LEAD);
        if room < CUT.len() {
            return self;
        }
        let shown = |glyph: Glyph| {
            let mut text = String::new();
            glyph.show(&mut text);
            text
        };
        let fitting = |pieces: &mut dyn Iterator<Item = Glyph>| {
            let mut kept: Vec<String> = Vec::new();
            for piece in pieces.map(shown) {
                if width(&kept.concat()) + width(&piece) > room {
                    kept.push(CUT.to_owned());
                    break;
                }
                kept.push(piece);
            }
            kept
        };
        let near: Vec<Glyph> = glyphs(&before[before.len().saturating_sub(8 * LEAD)..]).collect();
        let before = fitting(&mut near.into_iter().rev()).into_iter().rev().collect();
        self.spans.insert(0, Span { text: before, is_changed: false });
        self.spans.push(Span { text: fitting(&mut glyphs(after)).concat(), is_changed: false });
        self
    }

    fn push(&mut self, text: &str, is_changed: bool) {
        match self.spans.last_mut() {
            Some(last) if last.is_changed == is_changed => last.text += text,
            _ => self.spans.push(Span { text: text.to_owned(), is_changed }),
        }
    }
}

fn keys<'a>(comparison: &'a Comparison, text: &'a [u8]) -> impl Iterator<Item = Glyph> {
    glyphs(text).map(|glyph| match glyph {
        Glyph::Char(c) if comparison.ignore_case => {
            Glyph::Char(c.to_lowercase().next().unwrap_or(c))
        }
        other => other,
    })
}

/// How many characters two lines share at their start.
pub fn common_start(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> usize {
    let both = keys(comparison, expected).zip(keys(comparison, actual));
    both.take_while(|(one, other)| one == other).count()
}

/// The character from which to show two lines so that their first difference is in view.
pub fn window_start(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> usize {
    let difference = common_start(comparison, expected, actual);
    let lead = difference.saturating_sub(LEAD);
    let starts = [0, lead, difference.saturating_sub(2)];
    starts.into_iter().find(|start| is_in_view(expected, *start, difference)).unwrap_or(difference)
}

fn is_in_view(text: &[u8], start: usize, position: usize) -> bool {
    // The longest escape takes this many columns.
    const ROOM_FOR_CHANGE: usize = 10;
    let Some(between) = position.checked_sub(start).filter(|count| *count < COLUMNS) else {
        return false;
    };
    let mut shown = String::new();
    glyphs(text).skip(start).take(between).for_each(|glyph| glyph.show(&mut shown));
    width(&shown) + ROOM_FOR_CHANGE + CUT.len() <= COLUMNS
}

pub fn unchanged(line: Numbered<'_>, start: usize) -> Line {
    render(line, start, &[], false)
}

/// Shows both from `preferred_start` if their difference is in view from there.
pub fn changed(
    comparison: &Comparison,
    expected: Option<Numbered<'_>>,
    actual: Option<Numbered<'_>>,
    preferred_start: Option<usize>,
) -> (Option<Line>, Option<Line>) {
    let Some((expected, actual)) = expected.zip(actual) else {
        return (expected.map(|line| unchanged(line, 0)), actual.map(|line| unchanged(line, 0)));
    };
    let difference = common_start(comparison, expected.text, actual.text);
    let start = preferred_start
        .filter(|start| is_in_view(expected.text, *start, difference))
        .unwrap_or_else(|| window_start(comparison, expected.text, actual.text));
    let [old, new] = [expected, actual]
        .map(|line| keys(comparison, line.text).skip(start).take(2 * COLUMNS).collect::<Vec<_>>());
    let (old_marks, new_marks) = mark(&old, &new, difference - start);
    let draw = |spelled_out: bool| {
        let old = render(expected, start, &old_marks, spelled_out);
        (old, render(actual, start, &new_marks, spelled_out))
    };
    let (old, new) = draw(false);
    let (old, new) = if look_alike(&old.text(), &new.text()) { draw(true) } else { (old, new) };
    (Some(old), Some(new))
}

/// True for a Latin and a Cyrillic `a`, or for a tab shown as `\t` and those two characters.
pub fn look_alike(one: &str, other: &str) -> bool {
    skeleton(one).eq(skeleton(other))
}

/// Which characters of each line are changed. The first `common` are known to be equal.
fn mark(old: &[Glyph], new: &[Glyph], common: usize) -> (Vec<bool>, Vec<bool>) {
    let (mut old_marks, mut new_marks) = (vec![false; old.len()], vec![false; new.len()]);
    for step in capture_diff_slices(Algorithm::Myers, &old[common..], &new[common..]) {
        // A letter or two that happen to agree inside a change only make it harder to read.
        let is_stray = step.old_range().len() < 3
            && step.old_range().end < old.len() - common
            && step.new_range().end < new.len() - common;
        if step.tag() != DiffTag::Equal || is_stray {
            old_marks[common..][step.old_range()].fill(true);
            new_marks[common..][step.new_range()].fill(true);
        }
    }
    // In a row of a board, a piece one square off is two wrong squares, not a shift of all between.
    let in_place: Vec<bool> = old.iter().zip(new).map(|(one, other)| one != other).collect();
    let count = |marks: &[bool]| marks.iter().filter(|mark| **mark).count();
    if old.len() == new.len() && count(&in_place) <= 2 * count(&old_marks).max(1) {
        return (in_place.clone(), in_place);
    }
    (old_marks, new_marks)
}

fn render(source: Numbered<'_>, start: usize, marks: &[bool], spelled_out: bool) -> Line {
    let mut line = Line { number: source.number, spans: Vec::new() };
    let mut used = 0;
    if start > 0 && !source.text.is_empty() {
        line.push(CUT, false);
        used = CUT.len();
    }
    for (index, glyph) in glyphs(source.text).skip(start).enumerate() {
        let is_changed = marks.get(index) == Some(&true);
        let mut text = String::new();
        match glyph {
            Glyph::Char('\n') if !is_changed => continue,
            Glyph::Char(' ') if is_changed => text.push('·'),
            Glyph::Char(c)
                if is_changed && (spelled_out || width(c.encode_utf8(&mut [0; 4])) == 0) =>
            {
                glyph.escape(&mut text)
            }
            _ => glyph.show(&mut text),
        }
        used += width(&text).max(1);
        if used > COLUMNS {
            line.push(CUT, false);
            break;
        }
        line.push(&text, is_changed);
    }
    line
}
