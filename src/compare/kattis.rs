//! `kattis`: the default output validator of the Kattis problem package format, with its flags.

/// The validator's flags.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flags {
    case_sensitive: bool,
    pub(super) space_change_sensitive: bool,
    absolute: Option<f64>,
    pub(super) relative: Option<f64>,
}

impl Flags {
    pub fn parse(words: &[String]) -> Result<Self, String> {
        let (mut flags, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let tolerances = match word.as_str() {
                "case_sensitive" => {
                    flags.case_sensitive = true;
                    continue;
                }
                "space_change_sensitive" => {
                    flags.space_change_sensitive = true;
                    continue;
                }
                "float_absolute_tolerance" => vec![&mut flags.absolute],
                "float_relative_tolerance" => vec![&mut flags.relative],
                "float_tolerance" => vec![&mut flags.absolute, &mut flags.relative],
                _ => return Err(format!("the default Kattis validator has no flag `{word}`")),
            };
            let value = (words.next().and_then(|word| number(word.as_bytes())))
                .filter(|value| *value >= 0.0)
                .ok_or_else(|| format!("`{word}` must be followed by a number, 0 or more"))?;
            if tolerances.into_iter().any(|tolerance| tolerance.replace(value).is_some()) {
                return Err(format!("`{word}` sets a tolerance that is already set"));
            }
        }
        Ok(flags)
    }

    /// How far a number may be from `expected`, if numbers are compared as such.
    pub(super) fn allowance(&self, expected: f64) -> Option<f64> {
        let relative = self.relative.map(|tolerance| tolerance * expected.abs());
        self.absolute.into_iter().chain(relative).reduce(f64::max)
    }

    pub(super) fn same(&self, expected: &[u8], actual: &[u8]) -> bool {
        let has_tolerance = self.absolute.or(self.relative).is_some();
        match has_tolerance.then(|| number(expected)).flatten() {
            Some(expected) => number(actual)
                .is_some_and(|actual| Some((actual - expected).abs()) <= self.allowance(expected)),
            None if self.case_sensitive => expected == actual,
            None => expected.eq_ignore_ascii_case(actual),
        }
    }
}

/// A token as a number. Rust also parses `nan`, `inf` and `1e999`, none of which is near anything.
pub fn number(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::{Comparison, Difference, Expected, Mode};

    fn flags(line: &str) -> Result<Flags, String> {
        Flags::parse(&line.split_whitespace().map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn outputs_are_judged_as_the_format_lays_down() {
        let rows = [
            ("", "Yes 1\n", "\x0b yES\x0c1", true),
            ("", "É", "é", false),
            ("", "1", "1.0", false),
            ("", "a", "a b", false),
            ("", "a b", "a\u{a0}b", false),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a b\n", "A B\n", true),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("space_change_sensitive", "a b\n", " a b\n", false),
            ("space_change_sensitive", "a b\n", "a\tb\n", false),
            ("space_change_sensitive", "a\n", "a\r\n", false),
            ("space_change_sensitive", "", "\n", false),
            ("space_change_sensitive float_tolerance 0", "1 2\n", "1.0 2e0\n", true),
            ("float_absolute_tolerance 0.5", "1000", "1000.5", true),
            ("float_absolute_tolerance 0.5", "1000", "1001", false),
            ("float_relative_tolerance 0.5", "-1000", "-1500", true),
            ("float_relative_tolerance 0.5", "0", "0.001", false),
            ("float_relative_tolerance 0.5", "1", "2", false),
            ("float_relative_tolerance 0.01 float_absolute_tolerance 1", "0 500", "1 505", true),
            // In binary the difference is a little more than 0.1, and Kattis allows no slack.
            ("float_absolute_tolerance 0.1", "1.0", "1.1", false),
            ("float_tolerance 1e-9", "5 0.5 50", "+5. .5 5E1", true),
            ("float_tolerance 1e-9", "16", "0x10", false),
            ("float_tolerance 1e9", "1", "nan", false),
            ("float_tolerance 1e9", "1", "1x", false),
            ("float_tolerance 1", "inf nan", "INF NaN", true),
            ("float_tolerance 1", "inf", "infinity", false),
        ];
        for (line, answer, output, is_right) in rows {
            let kattis = flags(line).unwrap();
            let comparison = Comparison { mode: Mode::Kattis, kattis, ..Comparison::default() };
            let expected = Expected::new(comparison, answer.into()).unwrap();
            assert_eq!(expected.accepts(output.as_bytes()), is_right, "{line}: {output:?}");
            let is_called_empty =
                || expected.explain(output.as_bytes(), None).difference == Difference::Nothing;
            assert!(is_right || !is_called_empty(), "{line}: {output:?}");
        }
    }

    #[test]
    fn unknown_incomplete_and_repeated_flags_are_refused() {
        for line in [
            "ignore_case",
            "float_tolerance",
            "float_tolerance x",
            "float_tolerance -1",
            "float_tolerance 1 float_absolute_tolerance 1",
            "float_relative_tolerance 1 float_relative_tolerance 1",
        ] {
            assert!(flags(line).is_err(), "{line}");
        }
    }
}
