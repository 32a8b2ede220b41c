//! `chess-any-layout`, on programs that each print and read in a way of their own.

use std::fs;
use std::path::Path;

use crate::support::project::{Project, Run};

const SUITE: &str = "chess-any-layout";

fn fixture(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/chess-any-layout");
    fs::read_to_string(folder.join(name)).unwrap()
}

/// A submission in the folder `work/ann`, with each change made to its main file.
fn submission(name: &str, changes: &[(&str, &str)]) -> Project {
    let mut source = fixture(name);
    for (old, new) in changes {
        assert!(source.contains(old), "{name} has no {old}");
        source = source.replace(old, new);
    }
    let project = Project::empty().with(&format!("work/ann/{name}"), source);
    if name.ends_with(".c") {
        project.with("work/ann/rules.h", fixture("rules.h"))
    } else {
        project
    }
}

fn with_bug(name: &str, feature: &str) -> Project {
    let define = format!("#define BUG_{}\n#include \"rules.h\"", feature.to_uppercase());
    submission(name, &[("#include \"rules.h\"", &define)])
}

fn check(project: &Project, options: &[&str]) -> Run {
    project.markwell(&[&["check", SUITE, "work/ann", "--no-diagnosis"], options].concat())
}

/// The groups in which some case has this verdict.
fn groups_with(run: &Run, verdict: &str) -> Vec<String> {
    let cases = run.of_each_case("group").into_iter().zip(run.of_each_case("verdict"));
    let mut groups: Vec<String> =
        cases.filter(|(_, given)| given == verdict).map(|(group, _)| group).collect();
    groups.dedup();
    groups
}

fn earns_full_marks(name: &str, dialect: &[&str]) {
    let run = check(&submission(name, &[]), &[]);
    run.exits(0).says(&["Score: 100 / 100"]).says(dialect).fits_80_columns();
}

#[test]
fn tabs_capitals_and_the_habits_of_windows_cost_nothing() {
    earns_full_marks("tabs.c", &["White is k q r b n p", "typed \"E2E4\"", "redo is \"D\""]);
}

#[test]
fn borders_blank_squares_numbered_prompts_and_file_names_cost_nothing() {
    earns_full_marks("boxed.c", &["K Q R B H P", "with 4, 3, 2 or 1", "\"save\" then \"game\""]);
}

#[test]
fn menus_pauses_colours_and_a_turning_board_cost_nothing() {
    earns_full_marks("menu.c", &["by colour", "turns for Black", "starts with \"3\"", "is \"z\""]);
}

#[test]
fn a_bare_board_that_is_printed_late_costs_nothing() {
    earns_full_marks("bare.c", &["No rank begins with its digit", "redo is \"r\""]);
    let fuzzed = submission("bare.c", &[]).markwell(&["fuzz", SUITE, "work/ann", "--runs=30"]);
    fuzzed.exits(0);
}

#[test]
fn glyphs_in_python_cost_nothing() {
    earns_full_marks("glyphs.py", &["♔ ♕ ♖ ♗ ♘ ♙", "typed \"e2 e4\"", "is \":load\""]);
}

#[test]
fn pairs_of_letters_and_a_menu_at_each_turn_in_java_cost_nothing() {
    earns_full_marks("Pairs.java", &["wK wQ wR wB wN wP at the top", "\"1\" then \"e2e4\""]);
}

#[test]
fn a_broken_feature_loses_only_its_own_marks() {
    for (name, lost) in [
        ("boxed.c", &["movement"][..]),
        ("bare.c", &["check"]),
        ("menu.c", &["promotion"]),
        ("boxed.c", &["checkmate"]),
        ("bare.c", &["stalemate"]),
        ("boxed.c", &["undo"]),
        ("bare.c", &["redo"]),
        ("boxed.c", &["save", "load"]),
        ("boxed.c", &["load"]),
    ] {
        let run = check(&with_bug(name, lost[0]), &["--format=json"]);
        assert_eq!(groups_with(run.exits(1), "wrong-output"), lost, "{run}");
        assert!(run.json()["score"].as_f64().is_some_and(|score| score >= 85.0), "{run}");
    }
}

#[test]
fn fuzz_names_a_mistake_and_shrinks_it_in_the_programs_own_words() {
    let run = with_bug("boxed.c", "undo").markwell(&["fuzz", SUITE, "work/ann", "--seed=1"]);
    run.exits(1).fits_80_columns().says(&[
        "as if undoing a capture did not put the captured piece back",
        "After the undo (\"undo\"), the board is wrong on",
        "before expected yours, as read",
        "8 r h b q k b h r",
    ]);
    let game = run.stdout.split("Smallest game that shows it:\n").nth(1).unwrap();
    // The quickest capture takes three moves.
    assert!((4..=7).contains(&game.lines().take_while(|line| !line.is_empty()).count()), "{run}");
}

#[test]
fn a_program_that_cannot_be_read_is_skipped_and_never_given_a_zero() {
    let sides_alike = submission("bare.c", &[("swapped(G.at[s])", "toupper(G.at[s])")]);
    let run = check(&sides_alike, &["--format=json"]);
    assert!(run.exits(1).of_each_case("verdict").iter().all(|verdict| verdict == "skipped"));
    assert!(run.json()["score"].is_null(), "{run}");
    run.says(&["no difference between White's pieces and Black's"]);
}

#[test]
fn a_crash_comes_before_any_advice_on_menus() {
    let message = |code: &str| {
        let project = Project::empty().with("work/ann/game.py", code);
        check(&project, &["--case=save", "--format=json"]).of_each_case("message").remove(0)
    };
    assert_eq!(message("raise KeyError(7)"), "Your program crashed (KeyError: 7).");
    let after_reading = message("input(); raise KeyError(7)");
    assert!(after_reading.starts_with("Your program crashed") && after_reading.contains("menu"));
}

#[test]
fn the_smallest_game_shows_a_named_mistake_as_most_cases_do() {
    let project = submission("bare.c", &[]);
    let rules = fixture("rules.h").replace("return !in_check(&next, G.white);", "return 1;");
    project.write("work/ann/rules.h", rules);
    let run = project.markwell(&["check", SUITE, "work/ann", "--case=check", "--case=checkmate"]);
    run.says(&["own king in check. Your program carried out"]);
}

/// The verdicts of a few cases, for `boxed.c` with these changes.
fn verdicts(changes: &[(&str, &str)], cases: &[&str]) -> (Run, Vec<String>) {
    let mut options = Vec::from_iter(cases.iter().map(|case| format!("--case={case}")));
    options.push("--format=json".to_owned());
    let run =
        check(&submission("boxed.c", changes), &Vec::from_iter(options.iter().map(String::as_str)));
    let verdicts = run.of_each_case("verdict");
    (run, verdicts)
}

#[test]
fn a_pause_or_a_menu_that_was_not_learnt_is_skipped_but_a_lost_turn_fails() {
    let (refusal, cases) =
        (r#"puts("You cannot do that.");"#, ["kings capture", "undo a white move"]);
    let pause = r#"{ puts("Nein. Weiter mit einem Wort"); scanf("%s", in); }"#;
    let (run, found) = verdicts(&[(refusal, pause)], &cases);
    assert_eq!(found, ["skipped", "passed"], "{run}");
    run.says(&["a pause or a menu"]);

    let lost_turn = r#"{ puts("You cannot do that."); G.white = !G.white; }"#;
    assert_eq!(verdicts(&[(refusal, lost_turn)], &cases).1, ["wrong-output", "passed"]);

    // A bare move is no number, so it works for as long as the last choice was 0.
    let menu = r#"static int key; puts("0 to move, 1 to undo"); scanf("%d", &key);
        if (key) strcpy(in, "undo"); else if (scanf("%s", in) && *in == 'u') *in = '?';
        int a ="#;
    let (run, found) = verdicts(&[("scanf(\"%s\", in);\n        int a =", menu)], &cases);
    assert_eq!(found, ["passed", "skipped"], "{run}");
}

#[test]
fn a_symbol_or_a_word_that_was_not_learnt_is_skipped() {
    let marked =
        "p == 'K' && in_check(&G, 1) || p == 'k' && in_check(&G, 0) ? 'X' : p == '.' ? ' '";
    let (run, found) = verdicts(&[("p == '.' ? ' '", marked)], &["knight gives check"]);
    assert_eq!(found, ["skipped"], "{run}");

    let changes = [
        ("\"undo\"", "\"back\""),
        ("int choice = 1;", "int choice = 1; puts(\"Say back for an undo.\");"),
        ("You cannot do that.", "Invalid command."),
    ];
    assert_eq!(verdicts(&changes, &["undo a white move"]).1, ["skipped"]);
    assert_eq!(verdicts(&[changes[0], changes[2]], &["undo a white move"]).1, ["wrong-output"]);
}

#[test]
fn a_program_must_have_room_for_a_whole_game() {
    let full = ("play(a, b, \"qnbr\"", "if (now == 100) abort();\nplay(a, b, \"qnbr\"");
    assert_eq!(
        verdicts(&[full], &["a game of forty moves", "a game of sixty moves"]).1,
        ["passed", "crashed"]
    );
}

#[test]
fn a_crash_in_one_feature_is_told_as_such() {
    let changes = [("if (f == 'r') { redo();", "if (f == 'r') { abort();")];
    let run = check(
        &submission("bare.c", &changes),
        &["--case=redo a black move", "--case=undo", "--format=json"],
    );
    assert_eq!(groups_with(&run, "crashed"), ["redo"]);
    assert_eq!(groups_with(&run, "passed"), ["undo"]);
}

#[test]
fn a_header_by_a_path_on_windows_and_a_file_that_is_never_closed_cost_nothing() {
    let includes = r#"#include <stdio.h>
        #define fclose(file) 0
        #include "C:\Users\Ann B\chess\Rules.h""#;
    let quits = r#"if (!strcmp(in, "quit")) return 0; else if (!strcmp(in, "undo"))"#;
    let changes = [(r#"#include "rules.h""#, includes), (r#"if (!strcmp(in, "undo"))"#, quits)];
    let run = check(&submission("boxed.c", &changes), &["--case=save", "--case=load"]);
    run.exits(0).says(&["All 8 cases passed", "found under another path", "then \"quit\""]);
}

#[test]
fn the_staffs_file_opens_a_menu_and_a_class_is_regraded_for_it() {
    let secret = "int main(void) {\n    while (strcmp(ask(\"Password? \"), \"sesame\")) {}";
    let project = submission("menu.c", &[("int main(void) {", secret)]);
    let grade = || {
        let run = project.markwell(&["grade", SUITE, "work", "--out=out", "--no-diagnosis"]);
        run.exits(0);
        let mut table = csv::Reader::from_path(project.path("out/grades.csv")).unwrap();
        let column = table.headers().unwrap().iter().position(|name| name == "score").unwrap();
        table.records().next().unwrap().unwrap()[column].to_owned()
    };
    assert_eq!(grade(), "");

    project.write("work/ann/dialect.toml", "start = 1.5\n");
    check(&project, &[])
        .exits(1)
        .says(&["dialect.toml cannot be used: line 1", "Marked for review"]);

    project.write("work/ann/dialect.toml", "\u{feff}start = [\"sesame\", 3, \"A\", \"B\"]\r\n");
    assert_eq!(grade(), "100");
}
