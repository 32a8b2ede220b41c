//! New inputs in the likeness of a suite's own: the same layout, with other numbers and letters.
//!
//! Nothing says what the assignment allows, so whatever could be a count or a command stays, values
//! stay within the range that the cases show, and a list that is always in order stays so.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use regex::regex;

use crate::rng::Rng;

/// Only this many of an input's first numbers are compared with one another.
const MOST_RELATED: usize = 8;

/// A value that may be changed.
struct Slot<'a> {
    place: Range<usize>,
    text: &'a str,
    /// Slots with one role mean the same in every input.
    role: String,
    /// Which of its input's lists it is in.
    list: Option<usize>,
}

/// The inputs of some cases, and what may be changed in each.
pub struct Inputs<'a>(Vec<(&'a str, Vec<Slot<'a>>)>);

fn number(text: &str) -> Option<f64> {
    regex!(r"^-?(0|[1-9][0-9]{0,8})(\.[0-9]{1,6})?$").is_match(text).then(|| text.parse().ok())?
}

impl<'a> Inputs<'a> {
    pub fn of(texts: &[&'a str], are_calls: bool) -> Self {
        if are_calls { Self::of_calls(texts) } else { Self::of_stdin(texts) }
    }

    fn of_stdin(texts: &[&'a str]) -> Self {
        let words = |text: &'a str| regex!(r"\S+").find_iter(text);
        let shape = |text: &'a str| {
            Vec::from_iter(text.trim().lines().map(|it| it.split_whitespace().count()))
        };
        let have_one_shape = texts.iter().all(|it| shape(it) == shape(texts[0]));
        let widths = BTreeSet::from_iter(texts.iter().flat_map(|it| shape(it).into_iter().skip(1)));
        let is_shared = |word: &str| {
            texts.iter().filter(|it| words(it).any(|it| it.as_str() == word)).count() > 1
        };
        let slots = |text: &'a str| {
            let (mut slots, own) = (Vec::new(), shape(text));
            for (row, line) in regex!(r"\S.*").find_iter(text).enumerate() {
                let width = line.as_str().split_whitespace().count();
                for (column, word) in words(line.as_str()).enumerate() {
                    let value = number(word.as_str());
                    let after = text[line.start() + word.end()..].split_whitespace().next();
                    let is_a_count = value.is_some_and(|it| {
                        (it == (width - 1) as f64 && column == 0 && width > 3)
                            || after.is_some_and(|word| {
                                number(word).is_none() && it == word.len() as f64
                            })
                    });
                    let (role, list) = match value {
                        None if word.len() > 1 && is_shared(word.as_str()) => continue,
                        None => ("word".to_owned(), None),
                        _ if is_a_count
                            || (row == 0 && own.len() > 1 && (!have_one_shape || width == 1)) =>
                        {
                            continue;
                        }
                        _ if have_one_shape || (widths.len() == 1 && width > 1) => {
                            (format!("{} {column}", if have_one_shape { row } else { 1 }), None)
                        }
                        _ if width < 3 || (row == 0 && [0, width - 1].contains(&column)) => {
                            continue;
                        }
                        _ => (format!("list {}", row.min(2)), Some(row)),
                    };
                    let place = line.start() + word.start()..line.start() + word.end();
                    slots.push(Slot { place, text: word.as_str(), role, list });
                }
            }
            (text, slots)
        };
        Self(texts.iter().copied().map(slots).collect())
    }

    fn of_calls(texts: &[&'a str]) -> Self {
        let token = regex!(r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|-?\d[\w.]*|\w+|\S"#);
        let slots = |text: &'a str| {
            // For each open bracket: the function that it calls, its number, and its commas so far.
            let (mut open, mut slots, mut before) =
                (Vec::<(&str, usize, usize)>::new(), Vec::new(), "");
            let mut lengths = Vec::new();
            for (index, token) in token.find_iter(text).enumerate() {
                match (token.as_str(), &mut open[..]) {
                    ("(" | "[" | "{", _) => {
                        let is_applied = before
                            .ends_with(|c: char| c.is_alphanumeric() || c == '_')
                            && !["of", "asList"].contains(&before);
                        open.push((if is_applied { before } else { "" }, index, 0));
                    }
                    (")" | "]" | "}", _) => lengths
                        .extend(open.pop().filter(|_| token.as_str() == "}").map(|it| it.2 + 1)),
                    (",", [.., last]) => last.2 += 1,
                    (own, [.., last]) if before != "[" || last.0.is_empty() => {
                        let call = open.iter().rposition(|it| !it.0.is_empty()).unwrap_or(0);
                        let (depth, last) = (open.len() - 1 - call, open[open.len() - 1]);
                        let (is_text, column) =
                            (own.starts_with(['"', '\'']), if depth > 1 { last.2 } else { 0 });
                        if is_text || number(own).is_some() {
                            let role = format!(
                                "{} {} {depth} {column} {is_text}",
                                open[call].0, open[call].2
                            );
                            slots.push(Slot {
                                place: token.range(),
                                text: own,
                                role,
                                list: (depth == 1).then_some(last.1),
                            });
                        }
                    }
                    _ => {}
                }
                before = token.as_str();
            }
            // An array's length is passed beside it in C.
            slots.retain(|it| {
                it.list.is_some() || !lengths.iter().any(|length| length.to_string() == it.text)
            });
            (text, slots)
        };
        Self(texts.iter().copied().map(slots).collect())
    }

    /// The input with this index, or the one that it wraps round to, changed at random.
    pub fn varied(&self, index: usize, rng: &mut Rng) -> Option<String> {
        let (text, slots) = &self.0[index % self.0.len()];
        let mut new = Vec::from_iter(slots.iter().map(|slot| self.other(slot, slots, rng)));
        let mut lists: HashMap<usize, Vec<usize>> = HashMap::new();
        (0..slots.len()).for_each(|at| {
            slots[at].list.iter().for_each(|it| lists.entry(*it).or_default().push(at))
        });
        for members in lists.values() {
            let role = &slots[members[0]].role;
            let mut values = Vec::from_iter(members.iter().map(|at| new[*at].clone()));
            if self.lists(role).all(|it| it.is_sorted()) {
                values.sort_by(|one, other| {
                    number(one).unwrap_or(0.0).total_cmp(&number(other).unwrap_or(0.0))
                });
            }
            let are_distinct = |all: &[f64]| {
                BTreeSet::from_iter(all.iter().map(|it| it.to_bits())).len() == all.len()
            };
            if self.lists(role).all(|it| are_distinct(&it))
                && BTreeSet::from_iter(&values).len() < values.len()
            {
                values = members.iter().map(|at| slots[*at].text.to_owned()).collect();
                let turns = if self.lists(role).all(|it| it.is_sorted()) {
                    0
                } else {
                    index / self.0.len() + 1
                };
                values.rotate_left(turns % members.len());
            }
            members.iter().zip(values).for_each(|(at, value)| new[*at] = value);
        }
        let mut varied = self.allow(slots, &new).then(|| (*text).to_owned())?;
        slots
            .iter()
            .zip(new)
            .rev()
            .for_each(|(slot, new)| varied.replace_range(slot.place.clone(), &new));
        Some(varied)
    }

    /// Whether `new` values for `slots` keep to what holds in all inputs of that layout: that a
    /// number is never 0, or is never above or equal to another.
    fn allow(&self, slots: &[Slot<'_>], new: &[String]) -> bool {
        let has_the_layout =
            |it: &&Vec<Slot<'_>>| it.iter().map(|it| &it.role).eq(slots.iter().map(|it| &it.role));
        let alike = self.0.iter().map(|(_, slots)| slots).filter(has_the_layout);
        let known =
            Vec::from_iter(alike.map(|it| Vec::from_iter(it.iter().map(|it| number(it.text)))));
        let own = Vec::from_iter(new.iter().map(|it| number(it)));
        let keeps = |holds: &dyn Fn(&[Option<f64>]) -> bool| {
            holds(&own) || !known.iter().all(|it| holds(it))
        };
        let related = (0..slots.len()).filter(|at| slots[*at].list.is_none() && own[*at].is_some());
        let related = Vec::from_iter(related.take(MOST_RELATED));
        let is_kept = |one: usize, other: usize| match one == other {
            true => keeps(&|it| it[one] != Some(0.0)),
            false => keeps(&|it| it[one] <= it[other]) && keeps(&|it| it[one] != it[other]),
        };
        known.len() < 3
            || related.iter().all(|one| related.iter().all(|other| is_kept(*one, *other)))
    }

    /// The numbers of each list that has this role.
    fn lists(&self, role: &str) -> impl Iterator<Item = Vec<f64>> {
        let all = self
            .0
            .iter()
            .flat_map(|(_, slots)| slots.chunk_by(|one, other| one.list == other.list));
        let own = all.filter(move |it| it[0].list.is_some() && it[0].role == role);
        own.map(|it| it.iter().filter_map(|it| number(it.text)).collect())
    }

    fn other(&self, slot: &Slot<'a>, own: &[Slot<'a>], rng: &mut Rng) -> String {
        let in_role = self.0.iter().flat_map(|(_, slots)| slots).filter(|it| it.role == slot.role);
        // The values in a list may depend on its length, as the corners of a graph do.
        let peers: Vec<&Slot<'_>> = match slot.list {
            Some(_) => own.iter().filter(|it| it.list == slot.list).collect(),
            None => in_role.collect(),
        };
        let peer = rng.pick(&peers).map_or(slot.text, |it| it.text);
        let Some(value) = number(slot.text) else {
            return match slot.role.as_str() {
                "word" => with_other_letters(slot.text, rng),
                _ if rng.index(2) == 0 => peer.to_owned(),
                _ => slot.text.to_owned(),
            };
        };
        let values = || peers.iter().filter_map(|it| number(it.text));
        let (low, high) = (values().fold(value, f64::min), values().fold(value, f64::max));
        let decimals = slot.text.split_once('.').map_or(0, |(_, it)| it.len());
        let scale = 10_f64.powi(decimals as i32);
        let drawn = match rng.index(5) {
            0 => number(peer).unwrap_or(value),
            // Equal and neighbouring values are where programs differ.
            1 => rng.pick(own).and_then(|it| number(it.text)).unwrap_or(value),
            2 => value + rng.between(-2, 2) as f64,
            _ => rng.between((low * scale) as i64, (high * scale) as i64) as f64 / scale,
        };
        format!("{:.decimals$}", drawn.clamp(low, high) + 0.0)
    }
}

/// A word of the same length. A letter alone gives way to another of its kind.
fn with_other_letters(word: &str, rng: &mut Rng) -> String {
    let letters = Vec::from_iter(word.chars().filter(char::is_ascii_alphabetic));
    let other = |own: char| match own {
        'a'..='z' if word.len() == 1 => char::from(b'a' + rng.index(26) as u8),
        'A'..='Z' if word.len() == 1 => char::from(b'A' + rng.index(26) as u8),
        _ if own.is_ascii_alphabetic() && rng.index(2) == 0 => *rng.pick(&letters).unwrap_or(&own),
        _ => own,
    };
    word.chars().map(other).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn varied(texts: &[&str], are_calls: bool) -> BTreeSet<String> {
        let (inputs, mut rng) = (Inputs::of(texts, are_calls), Rng::new(1));
        let all = BTreeSet::from_iter((0..200).filter_map(|index| inputs.varied(index, &mut rng)));
        assert!(all.len() > 3 * texts.len(), "{all:?}");
        all
    }

    fn numbers(text: &str) -> Vec<i32> {
        regex!(r"-?\d+").find_iter(text).map(|it| it.as_str().parse().unwrap()).collect()
    }

    #[test]
    fn a_count_stays_true_and_values_stay_in_range() {
        for text in varied(&["3\n5 9 5\n", "5\n1 8 2 2 7\n", "4\n3 3 9 1\n"], false) {
            let all = numbers(&text);
            assert_eq!(all[0] as usize, all.len() - 1, "{text}");
            assert!(all.iter().all(|it| (1..=9).contains(it)), "{text}");
        }
    }

    #[test]
    fn what_holds_between_the_numbers_of_every_case_still_holds() {
        for text in varied(&["-4 9\n", "1 20\n", "7 8\n", "-9 -2\n"], false) {
            assert!(matches!(numbers(&text)[..], [low, high] if low < high && low != 0), "{text}");
        }
    }

    #[test]
    fn commands_stay_and_other_words_keep_their_length() {
        for text in varied(&["add 5 hello\n", "add 7 markers\n", "add 4 word\n"], false) {
            let words = Vec::from_iter(text.split_whitespace());
            assert_eq!((words[0], words[1]), ("add", &*words[2].len().to_string()));
        }
    }

    #[test]
    fn a_list_in_a_call_stays_sorted_and_keeps_its_length() {
        for text in varied(&["find((int[]){1, 5, 30}, 3)", "find((int[]){2, 4, 4, 19}, 4)"], true) {
            let all = numbers(&text);
            let (length, list) = all.split_last().unwrap();
            assert!(list.is_sorted() && list.len() == *length as usize, "{text}");
        }
    }
}
