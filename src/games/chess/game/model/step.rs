//! The first wrong answer, beside the screen that it followed.

use crate::games::WrongStep;
use crate::games::chess::column::clipped;
use crate::games::chess::game::illustrate::{forgive, is_prompt};
use crate::games::step::trimmed_lines;
use crate::text::visible_lines;

pub fn first_wrong(input: &[u8], expected: &[u8], actual: &[u8]) -> Option<WrongStep> {
    let [expected, actual] = [expected, actual].map(|output| {
        let mut lines = trimmed_lines(&forgive(output));
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        lines
    });
    let answers: Vec<_> = expected.split_inclusive(|line| is_prompt(line)).collect();
    let (mut number, mut rest) = (0, &actual[..]);
    // Whatever follows the last answer counts as part of it.
    while number + 1 < answers.len()
        && let Some(after) = rest.strip_prefix(answers[number])
    {
        (number, rest) = (number + 1, after);
    }
    let right = *answers.get(number).filter(|right| **right != rest)?;
    let given = match number + 1 < answers.len() {
        true => rest.split_inclusive(|line| is_prompt(line)).next().unwrap_or_default(),
        false => rest,
    };
    let place = match number.checked_sub(1) {
        None => "the first screen".to_owned(),
        Some(index) => match visible_lines(input).nth(index)? {
            line if line.is_empty() => format!("command {number} (an empty line)"),
            line => format!("command {number} ({line})"),
        },
    };
    let before = answers[..number].iter().rfind(|answer| answer.first() == expected.first());
    let before = clipped(before.copied().unwrap_or_default());
    Some(WrongStep { place, before, expected: clipped(right), actual: clipped(given) })
}
