use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn read(literal: &str) -> Value {
    Value::read(literal.as_bytes()).unwrap_or_else(|why| panic!("{literal}: {why}"))
}

fn holds(equality: Equality, (expected, actual): &(&str, &str)) -> bool {
    equality.holds(&read(expected), &read(actual))
}

#[test]
fn spellings_of_one_value_are_equal() {
    for pair in [
        ("2", "2.0"),
        ("-0", "-0.0"),
        ("1_000", "1e3"),
        ("0xff", "0b11111111"),
        ("float('nan')", "nan"),
        ("-inf", "-Infinity"),
        ("[true, false, null]", "[True,False,None,]"),
        ("1, 2", "(1, 2)"),
        ("(1)", "1"),
        (r#""it's\n""#, r"'it\'s\012'"),
        (r"r'\d\''", r#""\\d\\'""#),
        ("'''a'b'''", "\"a'b\""),
        ("'é😀'", r"'\xe9\U0001f600'"),
        ("{'b': {2, 1}, 'a': []}", "{'a': [], 'b': frozenset([1, 2])}"),
        ("'Point(1, 2)'", "object('(1, 2)', 'Point(1, 2)')"),
        ("[P(x=')'), Q[1]]", "[object(\"P(x=')')\"), object('Q[1]')]"),
        ("(1, 2)", "object('(1, 2)')"),
        ("1.5", "object('1.50')"),
        ("object('1.50')", "1.5"),
    ] {
        assert!(holds(Equality::default(), &pair), "{pair:?}");
    }
}

#[test]
fn different_values_are_not() {
    for pair in [
        ("4", "'4'"),
        ("1", "True"),
        ("0", "None"),
        ("[1, 2]", "(1, 2)"),
        ("[1, 2]", "[2, 1]"),
        ("[1, 2]", "{1, 2}"),
        ("{}", "set()"),
        ("{1: 2}", "{(1, 2)}"),
        ("{1, 2}", "{1, 1}"),
        ("'a'", "b'a'"),
        ("object('True')", "1"),
        ("9007199254740993", "9007199254740992.0"),
        ("100000000000000000000001", "100000000000000000000000"),
        ("0.3", "0.30000000000000004"),
        ("Point(1, 2)", "'Point(1, 2)'"),
        ("opaque('a pointer')", "opaque('a pointer')"),
    ] {
        assert!(!holds(Equality::default(), &pair), "{pair:?}");
    }
}

#[test]
fn a_tolerance_reaches_into_containers() {
    let comparison = Comparison { tolerance: Some(0.01), ..Comparison::default() };
    let near = Equality { comparison, ..Equality::default() };
    assert!(holds(
        near,
        &("{'a': [1, (2.5,)], 'b': {3, 4}}", "{'b': {4.001, 2.999}, 'a': [1.001, (2.501,)]}")
    ));
    for pair in [("[1.0]", "[1.02]"), ("inf", "1e308"), ("1", "nan"), ("'1.0'", "'1.001'")] {
        assert!(!holds(near, &pair), "{pair:?}");
    }
}

#[test]
fn what_is_no_literal_is_refused() {
    let deep = "[".repeat(100_000);
    for text in
        ["", "hello", "[1, 2", "'open", "1 + 2", "{1: 2, 3}", "[1 2]", r"'\x4'", "f(", &deep]
    {
        assert!(Value::read(text.as_bytes()).is_err(), "{text:.20}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..Config::default() })]

    #[test]
    fn whatever_is_read_is_written_so_that_it_reads_back(text in r#"([\[\](){},:'"\\ ]|[0-9.e-]|None|b|r|x|é|\n|'a'|1,){1,9}"#) {
        if let Ok(value) = Value::read(text.as_bytes()) {
            prop_assert!(Equality::default().holds(&value, &read(&value.to_string())));
        }
    }
}
