use proptest::prelude::*;

use super::*;
use crate::seeded::seeded;

const MODES: [Mode; 5] = [Mode::Exact, Mode::Lines, Mode::Tokens, Mode::Unordered, Mode::Regex];

fn by(mode: Mode) -> Comparison {
    Comparison { mode, ..Comparison::default() }
}

fn expect(comparison: Comparison, text: impl AsRef<[u8]>) -> Expected {
    Expected::new(comparison, text.as_ref().to_vec()).unwrap()
}

fn worded(mismatch: Mismatch) -> String {
    crate::report::words::sentence(&crate::record::Cause::Differs {
        difference: mismatch.difference,
        place: None,
    })
}

fn sentence(mode: Mode, expected: &str, actual: impl AsRef<[u8]>) -> String {
    let expected = expect(by(mode), expected);
    assert!(!expected.accepts(actual.as_ref()));
    worded(expected.explain(actual.as_ref(), None))
}

#[test]
fn each_mode_forgives_just_what_it_says() {
    // exact, lines, tokens, unordered, regex
    for (actual, accepted) in [
        ("a b\nc\n", [true, true, true, true, true]),
        ("a b\r\nc\r\n", [false, true, true, true, true]),
        ("a b \t\nc", [false, true, true, true, true]),
        ("a b\nc\n\n \n", [false, true, true, true, true]),
        ("a  b\nc\n", [false, false, true, false, false]),
        (" a b\nc\n", [false, false, true, false, false]),
        ("\na b\nc\n", [false, false, true, false, false]),
        ("a b c\n", [false, false, true, false, false]),
        ("c\na b\n", [false, false, false, true, false]),
        ("a b\nc\nc\n", [false; 5]),
        ("a b\nC\n", [false; 5]),
        ("a b\nc\0\n", [false; 5]),
        ("a b\n", [false; 5]),
        ("", [false; 5]),
    ] {
        let verdicts = MODES.map(|mode| expect(by(mode), "a b\nc\n").accepts(actual.as_bytes()));
        assert_eq!(verdicts, accepted, "{actual:?}");
    }
}

#[test]
fn crlf_in_the_expected_text_is_forgiven_too() {
    let verdicts = MODES.map(|mode| expect(by(mode), "1\r\n2\r\n").accepts(b"1\n2\n"));
    assert_eq!(verdicts, [false, true, true, true, true]);
}

#[test]
fn unordered_counts_repeated_lines() {
    assert!(!expect(by(Mode::Unordered), "a\na\nb\n").accepts(b"a\nb\nb\n"));
}

#[test]
fn letter_case_is_ignored_in_any_script_and_mode() {
    for mode in MODES {
        let expected = expect(Comparison { ignore_case: true, ..by(mode) }, "Zoë ΟΔΟΣ\n");
        assert!(expected.accepts("ZOË οδος\n".as_bytes()), "{mode:?}");
        assert!(!expected.accepts("ZOE οδος\n".as_bytes()), "{mode:?}");
    }
}

#[test]
fn only_a_finite_number_is_within_a_tolerance() {
    let near = |tolerance, expected: &str, actual: &str| {
        expect(Comparison { tolerance: Some(tolerance), ..by(Mode::Tokens) }, expected)
            .accepts(actual.as_bytes())
    };
    for wrong in
        ["nan", "-nan", "NaN", "inf", "infinity", "1e999", "1.500002", "0x1.8", "1,5", "1.5x"]
    {
        assert!(!near(1e-6, "1.5", wrong), "{wrong}");
    }
    assert!(near(1e-6, "1.5", "+15e-1") && near(1e-6, "0", "-0.0000009"));
    assert!(near(1e-6, "2000000", "2000001"));
    // The bound itself is within.
    assert!(near(0.1, "1.0", "1.1") && near(1e-6, "0.333333", "0.333334"));
    assert!(!near(1e-6, "inf", "1e308") && !near(1e-6, "-1e308", "1e308"));
}

#[test]
fn a_pattern_must_match_the_whole_output() {
    let expected = expect(by(Mode::Regex), "a|ab\n");
    assert!(
        expected.accepts(b"ab\n") && !expected.accepts(b"abc\n") && !expected.accepts(b"x\nab\n")
    );
    assert!(Expected::new(by(Mode::Regex), b"a)|(b".to_vec()).is_err());
    assert!(expect(by(Mode::Regex), literal_pattern(b"1+1 (two)\n")).accepts(b"1+1 (two)\n"));
}

#[test]
fn the_sentence_names_the_difference() {
    for (expected, actual, said) in [
        ("a\nb\nWall\n", "a\nb\nwall\n", "Line 3 differs only in letter case."),
        ("a b\n", "a\tb\n", "Line 1 differs only in its spaces or tabs, at column 2."),
        ("b\n", "b\0\n", r"Line 1 has an invisible character, \0, at column 2."),
        ("a b\n", "a\u{a0}b\n", r"Line 1 has an invisible character, \u{00a0}, at column 2."),
        (
            "cat\n",
            "c\u{430}t\n",
            r#"Line 1 has "\u{0430}" where the similar-looking "a" is expected, at column 2."#,
        ),
        ("Done!\n", "Done\n", r#"Line 1 is missing "!" at its end."#),
        (
            "7\n",
            "Enter n: 7\n",
            r#"Line 1 starts with extra text, "Enter n: "; print only what is asked for."#,
        ),
        ("sum 120\n", "sum 121\n", r#"Line 1 has "121" where "120" is expected, at column 5."#),
        ("3\n", "4\n", r#"Line 1 is "4" but should be "3"."#),
        ("ab\ncd\n", "abcd\n", "Line 1 runs on into the next one: a newline is missing."),
        ("a\n\nb\n", "a\nb\n", "A blank line is missing before line 2."),
        ("a\nb\n", "a\n\nb\n", "Line 2 is an extra blank line."),
        ("a\nb\nc\n", "a\n", "Your output stops after line 1; it should have 2 more lines."),
        ("a\n", "a\n\nb\n", "Your output has 2 extra lines at the end."),
        ("a\nb\n", "debug\na\nb\n", r#"Line 1 should not be there: "debug"."#),
        ("a 1\nb 2\n", "b 2\na 1\n", "From line 1 on, the right lines come in another order."),
        ("a\n", "", "Your program printed nothing."),
    ] {
        assert_eq!(sentence(Mode::Lines, expected, actual), said);
    }
    let said = sentence(Mode::Lines, "a\n", b"\xff\n");
    assert_eq!(said, r"Line 1 has a byte that is not text, \xff, at column 1.");
}

#[test]
fn exact_names_what_nobody_can_see() {
    assert!(sentence(Mode::Exact, "1\n", "1\r\n").contains("Windows line end"));
    assert!(sentence(Mode::Exact, "1\r\n", "1\n").contains("line end LF"));
    assert!(sentence(Mode::Exact, "1\n", "1").contains("missing the newline"));
    assert!(sentence(Mode::Exact, "1\n", "1 \n").contains("extra blank space"));
}

#[test]
fn a_boards_rows_stay_in_place_when_the_player_is_a_row_off() {
    let diff = expect(by(Mode::Lines), "WWW\nWOW\nW-W\nW-W\nWWW\n")
        .explain(b"WWW\nW-W\nW-W\nWOW\nWWW\n", None)
        .diff;
    let is_pair = |row: &Row| matches!(row, Row::Changed { expected: Some(_), actual: Some(_) });
    let changed: Vec<_> = diff.rows.iter().map(is_pair).collect();
    assert_eq!(changed, [false, true, false, true, false]);
}

/// Few symbols, so that texts often nearly agree; among them those that are hard to tell apart.
fn tricky_text() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "a", "A", "\u{430}", "1", ".", " ", "\t", "\\t", "·", "\n", "\r\n", "\r", "\0", "\u{a0}",
        "é", "e\u{301}", "棋", "\x1b", "ß", "...",
    ];
    let piece = prop_oneof![
        20 => prop::sample::select(pieces.to_vec()).prop_map(|piece| piece.as_bytes().to_vec()),
        1 => Just(vec![0xff]),
        1 => Just(vec![0xc3]),
        1 => Just(vec![0x80]),
        1 => Just(vec![b'x'; 70]),
    ];
    prop::collection::vec(piece, 0..7).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_refusal_never_shows_two_texts_that_look_the_same(
        [start, one, other, end] in [tricky_text(), tricky_text(), tricky_text(), tricky_text()],
        mode in prop::sample::select(MODES.to_vec()),
        ignore_case: bool,
    ) {
        let actual = [start.as_slice(), &other, &end].concat();
        let Ok(expected) = Expected::new(Comparison { ignore_case, ..by(mode) }, [start, one, end].concat()) else { return Ok(()) };
        prop_assert!(mode == Mode::Regex || expected.accepts(&expected.text));
        if !expected.accepts(&actual) {
            let mismatch = expected.explain(&actual, None);
            prop_assert!(!worded(mismatch.clone()).contains(char::is_control));
            let mut changes = 0;
            for row in &mismatch.diff.rows {
                if let Row::Changed { expected, actual } = row {
                    changes += 1;
                    let [expected, actual] = [expected, actual].map(|line| line.as_ref().map(|line| line.text().trim_end().to_owned()));
                    prop_assert_ne!(&expected, &actual);
                    prop_assert!(expected.iter().chain(&actual).all(|text| !text.contains(char::is_control) && crate::text::width(text) <= 66));
                }
            }
            prop_assert!(changes > 0 || mode == Mode::Regex);
        }
    }
}
