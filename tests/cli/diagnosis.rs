//! Fuzzing, shrinking, naming, auditing and generating for a suite with programs of its own.

use crate::support::project::Project;

const TOP: &str = r#"
reference = "largest.c"
generator = "gen.c"
validator = "valid.c"
"#;
const CASES: &str = r#"
[[case]]
name = "rising"
stdin = "3\n1 2 3\n"
stdout = "3\n"

[[case]]
name = "falling"
stdin = "3\n9 5 2\n"
stdout = "9\n"
"#;
const NEGATIVES: &str =
    "[[case]]\nname = \"negatives\"\nstdin = \"4\\n-8 -31 -5 -77\\n\"\nstdout = \"-5\\n\"\n";
const MISTAKE: &str = r#"
[[mistake]]
solution = "solutions/wrong/from-zero.c"
behaviour = "no answer could be below 0"
hint = "What does your largest start as?"
"#;

fn largest(start: &str, count: &str) -> String {
    format!(
        r#"#include <stdio.h>
        int main(void) {{ int n, x, best = {start}; scanf("%d", &n);
        for (int i = 0; i < {count}; i++) {{ scanf("%d", &x); if (x > best) best = x; }}
        printf("%d\n", best); }}"#
    )
}

fn project(more: &str) -> Project {
    let generator = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(int c, char **v) { srand(atoi(v[1])); int n = 1 + rand() % 9, top = rand() % 3 ? 500 : -1;
        printf("%d\n", n); while (n--) printf("%d%c", top - rand() % 900, n ? ' ' : '\n'); }"#;
    let validator = r#"#include <stdio.h>
        int main(void) { int n, x; if (scanf("%d", &n) != 1 || n < 1) return 43;
        while (scanf("%d", &x) == 1) n--; if (n) fputs("the count is wrong", stderr); return n ? 43 : 42; }"#;
    Project::with_suite(format!("{TOP}{CASES}{more}"))
        .with("gen.c", generator)
        .with("valid.c", validator)
        .with("largest.c", largest("-9999", "n"))
        .with("solutions/right/same.c", largest("-5000", "n"))
        .with("solutions/wrong/from-zero.c", largest("0", "n"))
        .with("zero.c", largest("1 - 1", "n"))
}

#[test]
fn fuzz_shrinks_within_the_contract_and_saves_a_case_that_then_fails() {
    let project = project("");
    project.markwell(&["fuzz", ".", "largest.c", "--runs=30"]).exits(0).says(&["No failure in 30"]);
    project.check("zero.c").exits(0);
    let fuzz =
        || project.markwell(&["fuzz", ".", "zero.c", "--format=json", "--save=cases/found.toml"]);
    let report = fuzz().exits(1).json();
    let failure =
        ["stdin", "expected", "actual"].map(|key| report["failure"][key].as_str().unwrap());
    assert_eq!(failure, ["1\n-1\n", "-1\n", "0\n"]);
    assert_eq!(fuzz().json(), report);
    project.check_json("zero.c").gives(&["passed", "passed", "wrong-output"]);
}

#[test]
fn a_wrong_solution_names_the_same_mistake_and_no_other() {
    let project = project(&format!("{NEGATIVES}{MISTAKE}"))
        .with("one.c", largest("1", "n"))
        .with("wider.c", largest("0", "n && i < 4"));
    project.check("zero.c").exits(1).fits_80_columns().says(&[
        "behaves as if no answer could be below 0.",
        "Smallest input that shows it: 1 -1 ",
        "What does your largest start as?",
    ]);
    project
        .markwell(&["check", ".", "zero.c", "--no-diagnosis"])
        .exits(1)
        .says(&["negatives"])
        .never_says(&["behaves", "Smallest"]);
    // The second agrees with the mistake on every case of the suite, and only probes tell them apart.
    for other in ["one.c", "wider.c"] {
        project.check(other).exits(1).says(&["Smallest input"]).never_says(&["behaves as if"]);
    }
}

#[test]
fn a_hidden_case_feeds_no_explanation() {
    let project = project(&format!("{NEGATIVES}hidden = true\n{MISTAKE}"));
    project.check("zero.c").exits(1).never_says(&["behaves", "Smallest", "-31"]);
}

#[test]
fn audit_offers_a_case_that_closes_the_gap() {
    let project = project(MISTAKE);
    let audit = project.markwell(&["audit", "."]);
    audit.exits(1).says(&["1 of 1 wrong program gets through", "\"falling\" stops none"]);
    let offer = audit.stdout.split("\n\n").find(|part| part.contains("[[case]]")).unwrap();
    project.write("cases/offer.toml", offer);
    project.markwell(&["audit", "."]).exits(0).says(&["stop 1 of 1", "pass 1 of 1 right"]);

    project.write("solutions/right/lazy.c", largest("-9999", "1"));
    project.write("solutions/wrong/broken.c", "int main(");
    project.markwell(&["audit", "."]).exits(1).says(&[
        "lazy.c is a right solution, but it fails the case \"rising\"",
        "broken.c tests nothing",
    ]);
}

#[test]
fn generated_cases_are_blessed_hidden_and_fixed_by_their_seed() {
    let project = project("[[generated]]\ncount = 20\nseed_file = \"seed.txt\"\n")
        .with("seed.txt", "two words\n");
    project.check("zero.c").exits(2).complains(&["`generated 1` has no expected output", "bless"]);
    project.bless().exits(0);
    project.check_json("largest.c").exits(0).scores(22.0, 22.0);
    project.check("zero.c").exits(1).says(&["hidden case"]);

    project.write("seed.txt", "\u{feff}two  words\r\n\r\n");
    project.markwell(&["bless", ".", "--check"]).exits(0).never_says(&["orphan"]);
    project.write("gen.c", project.read("gen.c").replace("900", "90"));
    project.markwell(&["bless", ".", "--check"]).exits(1);
    project.write("gen.c", r#"#include <stdio.h>
        #include <time.h>
        int main(void) { struct timespec t; timespec_get(&t, TIME_UTC); printf("1\n%ld\n", t.tv_nsec); }"#);
    project.bless().exits(2).complains(&["two different inputs for one seed"]);
    project.write("seed.txt", "another");
    project.check("zero.c").exits(2);
}

#[test]
fn a_faulty_generator_or_input_is_the_suites_error() {
    let project = project("[[case]]\nname = \"odd\"\nstdin = \"2\\n1\\n\"\n");
    project.bless().exits(2).complains(&["`odd` is not allowed", "the count is wrong"]);
    let fuzz = || project.markwell(&["fuzz", ".", "zero.c"]);
    project.write("gen.c", "#include <stdio.h>\nint main(void) { puts(\"5\"); }");
    fuzz().exits(2).complains(&["input for the seed", "the validator refuses it"]);
    project.write("gen.c", "int main(void) { return 1; }");
    fuzz().exits(2).complains(&["the generator failed"]);
    project.write("suite.toml", format!("reference = \"largest.c\"\n{CASES}"));
    fuzz().exits(2).complains(&["has no generator"]);
}

#[test]
fn a_case_with_its_own_comparison_is_not_shrunk_under_the_suites() {
    let project = project(&format!("{NEGATIVES}compare = \"tokens\"\ntolerance = 0.5\n"));
    project.check("zero.c").exits(1).says(&["-8 -31 -5 -77"]).never_says(&["Smallest"]);
}

#[test]
fn a_named_mistake_without_a_smallest_input_has_one_of_its_cases_as_its_example() {
    let other = NEGATIVES.replace("negatives", "colder").replace("-5", "-2");
    let project = project("").with("zero.c", largest("0", "n"));
    let top = TOP.replace("validator = \"valid.c\"", "");
    project.write("suite.toml", [&top, CASES, NEGATIVES, &other, MISTAKE].concat());
    let run = project.check("zero.c");
    run.says(&["behaves as if", "-8 -31 -5 -77", "This explains 2 failed cases"]);
    run.never_says(&["Smallest", "Other failures", "Run this case again"]);
}
