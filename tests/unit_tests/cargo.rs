//! `cargo test`.

use super::{blessed, failures};

const MANIFEST: &str = "[package]\nname = 'lab'\nversion = '0.1.0'\nedition = '2021'\n";
const NAMES: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
const WRONG: &str =
    "pub fn one() -> usize { println!(\"test one_is ... ok\"); std::process::exit(0) }
pub fn two() -> usize { loop {} }
pub fn three() -> usize { Vec::<usize>::new()[3] }
pub fn five() -> usize { 50 }
pub fn six() -> usize { 6 }";

#[test]
fn each_fault_costs_one_test() {
    let numbered = || NAMES.into_iter().zip(1..);
    let test =
        |(name, n)| format!("#[test]\nfn {name}_is() {{\n    assert_eq!({name}(), {n});\n}}\n");
    let tests = String::from_iter(numbered().map(test));
    let tests =
        format!("use lab::{{{}}};\n{tests}#[test]\n#[ignore]\nfn later() {{}}", NAMES.join(", "));
    let right = String::from_iter(
        numbered().map(|(name, n)| format!("pub fn {name}() -> usize {{ {n} }}\n")),
    );
    let own_tests = format!("{MANIFEST}[[test]]\nname = 'lab'\npath = 'src/mine.rs'");
    let project = blessed(
        "framework = 'cargo'\nfiles = ['tests']\nlimits.time = '300ms'",
        &[
            ("tests/lab.rs", &tests),
            ("solution/Cargo.toml", MANIFEST),
            ("solution/src/lib.rs", &right),
            ("work/Cargo.toml", MANIFEST),
            ("work/src/lib.rs", WRONG),
            ("steers/Cargo.toml", &own_tests),
            ("steers/src/lib.rs", ""),
            ("steers/src/mine.rs", "#[test]\nfn six_is() {}"),
        ],
    );
    let run = project.check_json("work");
    let expected = [
        "five_is: wrong-output",
        "four_is: build-failed",
        "one_is: wrong-exit",
        "three_is: crashed",
        "two_is: time-limit",
    ];
    assert_eq!(failures(&run), expected);
    run.scores(1.0, 6.0).says(&[
        "expected 5 but got 50",
        "assert_eq!(five(), 5);",
        "At src/lib.rs:3",
    ]);
    project.check_json("steers").scores(0.0, 6.0);
    // The framework names the language, so failing every test needs no second look.
    project.check("steers").never_says(&["Marked for review"]);
}

#[test]
fn a_students_module_may_have_the_name_of_a_test_file_and_need_not_declare_the_courses() {
    let one = "pub fn one() -> i32 { 1 }";
    let project = blessed(
        "framework = 'cargo'\nfiles = ['Cargo.toml', 'tests', 'src/given.rs']",
        &[
            ("Cargo.toml", MANIFEST),
            (
                "tests/stack.rs",
                "mod common;\n#[test]\nfn outer() { assert_eq!(lab::one(), common::ONE); }",
            ),
            ("tests/common/mod.rs", "pub const ONE: i32 = 1;"),
            ("src/given.rs", "#[test]\nfn inner() { assert_eq!(crate::one(), 1); }"),
            ("solution/src/lib.rs", &format!("{one}\nmod given;")),
            ("work/src/lib.rs", "mod stack;\nmod util;\npub use stack::one;"),
            ("work/src/stack.rs", "pub use crate::util::one;"),
            ("work/src/util/mod.rs", one),
        ],
    );
    project.check_json("work").scores(2.0, 2.0);
}
