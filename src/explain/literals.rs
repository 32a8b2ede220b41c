//! Smaller calls, in any language: fewer lines of setup, shorter lists and strings, lower numbers.
//! The reference and the validator decide which of them are still allowed.

use std::ops::Range;

use regex::regex;

use super::trimming::{cuts, lower};

/// The parts of a call to replace, in order, each with its new text.
type Edit = Vec<(Range<usize>, String)>;

/// The words whose round brackets hold the elements of a collection.
const COLLECTORS: [&str; 2] = ["of", "asList"];

/// Smaller calls, the boldest first. Each is shorter, or has a lower number in it.
pub fn smaller(call: String) -> impl Iterator<Item = String> {
    let Literals { lists, numbers, strings } = Literals::of(&call);
    let mut edits: Vec<Edit> = Vec::new();
    let lines = Vec::from_iter(regex!(r".*\n").find_iter(&call).map(|line| line.range()));
    let setup = &lines[..lines.len().saturating_sub(1)];
    edits.extend(cuts(setup).map(|(_, cut)| vec![(cut, String::new())]));
    for list in &lists {
        edits.extend(list.edits(&numbers));
    }
    for letters in &strings {
        edits.extend(cuts(letters).map(|(_, cut)| vec![(cut, String::new())]));
    }
    for number in &numbers {
        let smaller = match number.value {
            Some(value) => lower(value).map(|it| it.to_string()).collect(),
            None => rounder(&call[number.place.clone()]),
        };
        edits.extend(smaller.into_iter().map(|text| vec![(number.place.clone(), text)]));
    }
    edits.into_iter().map(move |edit| {
        let mut smaller = call.clone();
        edit.into_iter().rev().for_each(|(place, text)| smaller.replace_range(place, &text));
        smaller
    })
}

/// The numbers with no fraction that may stand for a decimal. They keep its type.
fn rounder(decimal: &str) -> Vec<String> {
    let whole = decimal.parse::<f64>().map_or(0, |it| it as i128);
    let has_fraction = decimal != format!("{whole}.0");
    lower(whole).chain(has_fraction.then_some(whole)).map(|it| format!("{it}.0")).collect()
}

struct Number {
    place: Range<usize>,
    /// This is `None` for a decimal.
    value: Option<i128>,
    is_in_a_list: bool,
}

/// The elements between one pair of brackets.
struct List {
    /// Each reaches up to the next, or to the closing bracket.
    items: Vec<Range<usize>>,
    /// Where each ends, before its comma.
    ends: Vec<usize>,
    /// Whether it is in braces, like an array in C, whose length must be passed beside it.
    is_braced: bool,
}

impl List {
    fn edits(&self, numbers: &[Number]) -> Vec<Edit> {
        let length = self.items.len() as i128;
        let outside = || numbers.iter().filter(|it| !it.is_in_a_list);
        let mut edits = Vec::new();
        for (count, mut cut) in cuts(&self.items) {
            let left = length - count as i128;
            // The last element takes the comma before it along.
            if left > 0 && Some(cut.end) == self.items.last().map(|it| it.end) {
                cut.start = self.ends[left as usize - 1];
            }
            let counts =
                outside().filter(|it| it.value.is_some_and(|it| (left + 1..=length).contains(&it)));
            let mut recounted =
                Vec::from_iter(counts.map(|it| (it.place.clone(), left.to_string())));
            if recounted.is_empty() || !self.is_braced {
                edits.push(vec![(cut.clone(), String::new())]);
            }
            if !recounted.is_empty() {
                recounted.push((cut, String::new()));
                recounted.sort_by_key(|(place, _)| place.start);
                edits.push(recounted);
            }
        }
        edits
    }
}

#[derive(Default)]
struct Literals {
    lists: Vec<List>,
    numbers: Vec<Number>,
    /// The characters of each string.
    strings: Vec<Vec<Range<usize>>>,
}

impl Literals {
    fn of(call: &str) -> Self {
        let token = regex!(
            r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|\w+|\S"#
        );
        let tokens = Vec::from_iter(token.find_iter(call));
        // Each open bracket has its list, unless it holds arguments or an index.
        let (mut found, mut open) = (Self::default(), Vec::<Option<List>>::new());
        for (index, token) in tokens.iter().enumerate() {
            let (text, before) =
                (token.as_str(), tokens[..index].last().map_or("", |it| it.as_str()));
            let follows_a_value = before
                .ends_with(|c: char| c.is_alphanumeric() || "_])".contains(c))
                && before != "in";
            if let Some(Some(list)) = open.last_mut() {
                match (text, list.items.last_mut()) {
                    ("," | ")" | "]" | "}", Some(last)) if before != "," => {
                        list.ends.push(token.start());
                        last.end = token.start();
                    }
                    ("," | ")" | "]" | "}", _) => {}
                    (_, Some(last)) if before == "," => {
                        last.end = token.start();
                        list.items.push(token.range());
                    }
                    (_, None) => list.items.push(token.range()),
                    _ => {}
                }
            }
            match text.as_bytes() {
                [bracket @ (b'(' | b'[' | b'{')] => {
                    let is_list = *bracket == b'{'
                        || (*bracket == b'[' && !follows_a_value)
                        || (*bracket == b'(' && COLLECTORS.contains(&before));
                    open.push(is_list.then(|| List {
                        items: Vec::new(),
                        ends: Vec::new(),
                        is_braced: *bracket == b'{',
                    }));
                }
                [b')' | b']' | b'}'] => found.lists.extend(open.pop().flatten()),
                [b'"' | b'\'', _, ..] => {
                    let letters = regex!(r"\\(?:x[[:xdigit:]]+|u[[:xdigit:]]{4}|\d+|.)|.")
                        .find_iter(&text[1..text.len() - 1]);
                    found.strings.push(
                        letters
                            .map(|it| token.start() + 1 + it.start()..token.start() + 1 + it.end())
                            .collect(),
                    );
                }
                // The size of an array is no argument, and a buffer that is made too small would be overrun.
                [b'0'..=b'9', ..] if before == "[" && matches!(open.last(), Some(None)) => {}
                // A leading zero marks another base, and a minus after a value subtracts.
                [b'0', b'0'..=b'9', ..] => {}
                [b'-', ..] if follows_a_value => {}
                [b'0'..=b'9', ..] | [b'-', _, ..] => {
                    let is_in_a_list = open.iter().any(Option::is_some);
                    found.numbers.push(Number {
                        place: token.range(),
                        value: text.parse().ok(),
                        is_in_a_list,
                    });
                }
                _ => {}
            }
        }
        // An outer list loses whole elements before an inner one loses any.
        found.lists.sort_by_key(|list| list.items.first().map(|it| it.start));
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn smallest(call: &str, fails: impl Fn(&str) -> bool) -> String {
        let mut call = format!("{call}\n");
        while let Some(next) = smaller(call.clone()).find(|it| fails(it)) {
            call = next;
        }
        call.trim_end().to_owned()
    }

    #[test]
    fn lists_strings_and_numbers_shrink_and_the_rest_stays() {
        let has_seven = |call: &str| call.contains('7');
        assert_eq!(
            smallest("f2([40, 7, -3], 'a, b]', {1: [2.5]}, 9.75e0, xs[5])", |it| it.contains("7,")
                || it.contains("7]")),
            "f2([7], '', {}, 0.0, xs[5])"
        );
        assert_eq!(
            smallest("s = S()\ns.push(3)\ns.push(7)\ns.pop()", |it| has_seven(it)
                && it.contains("S()")),
            "s = S()\ns.push(7)\ns.pop()"
        );
        assert_eq!(
            smallest(r#"g(List.of("é\n7", "b"), 12L)"#, has_seven),
            r#"g(List.of("7"), 0L)"#
        );
    }

    #[test]
    fn an_array_in_c_is_never_shorter_than_its_length() {
        let call = "sum((int[]){5, 6, 7, 8}, 4)\n";
        for smaller in smaller(call.to_owned()) {
            let (list, count) = smaller.split_once('}').unwrap();
            let count: usize = count.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
            assert!(count <= list.matches(char::is_numeric).count(), "{smaller}");
        }
        assert_eq!(
            smallest(call, |it| it.contains('7') && !it.contains('0')),
            "sum((int[]){7}, 1)"
        );
    }
}
