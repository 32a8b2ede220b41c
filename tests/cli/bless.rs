//! Writing expected outputs from the reference.

use crate::support::programs::{ECHO, SPIN, SUM_C, SUM_SH, c_main, case, shell};
use crate::support::project::{Project, Run};

const UNBLESSED: &str = r#"
[[case]]
name = "small"
stdin = "1 2\n"

[[case]]
name = "large"
stdin = "400 500\n"
"#;

fn project(reference: &str, cases: &str) -> Project {
    Project::with_suite(format!("reference = 'reference'\n{cases}")).with("reference", reference)
}

fn bless_check(project: &Project) -> Run {
    let before = project.contents();
    let run = project.markwell(&["bless", "suite.toml", "--check"]);
    assert_eq!(project.contents(), before, "--check wrote something");
    run
}

#[test]
fn an_unblessed_suite_points_to_bless_and_works_after_it() {
    let suite = format!("# The author's comment.\nreference = 'solution.c'{UNBLESSED}");
    let project =
        Project::with_suite(&suite).with("solution.c", SUM_C).with("sum", SUM_SH).with("no", ECHO);
    project.check("sum").exits(2).complains(&["small", "no expected output", "markwell bless"]);
    bless_check(&project).exits(1).says(&["missing", "small", "large"]);

    project.bless().exits(0).says(&["small", "large", "900"]);
    assert_eq!(project.read("suite.toml"), suite);
    project.check("sum").exits(0);
    project.check("no").exits(1);
    bless_check(&project).exits(0);
}

#[test]
fn a_changed_reference_shows_old_and_new_for_just_the_cases_that_changed() {
    let project = project(SUM_SH, UNBLESSED);
    project.bless().exits(0);
    project.write("reference", shell("read a b\necho $(((a + b) % 777))"));
    bless_check(&project).exits(1).says(&["stale", "large", "900", "123"]).never_says(&["small"]);
    project.bless().exits(0).says(&["large", "900", "123"]).never_says(&["small"]);
    project.check("reference").exits(0);
}

#[test]
fn orphans_are_reported_and_kept() {
    let project = project(SUM_SH, UNBLESSED);
    project.bless().exits(0).never_says(&["orphan"]);
    project.write("suite.toml", project.read("suite.toml").replace("large", "renamed"));
    project.bless().exits(0).says(&["orphan suite.expected/large.out"]);
    assert_eq!(project.read("suite.expected/large.out"), "900\n");
}

#[test]
fn nothing_is_written_if_the_reference_fails_on_any_case() {
    let flood = "for (int i = 0; i < 999999; i++) puts(\"flood\");";
    for (on_the_last_case, phrase) in [
        ("raise(SIGSEGV);", "segmentation fault"),
        (SPIN, "time limit"),
        (flood, "output limit"),
        ("return 1;", "exit status 1"),
        ("oops", "solution.c:8"),
    ] {
        let head = "reference = 'solution.c'\nlimits = { time = '300ms', output = '4KiB' }";
        let body = format!("puts(\"new\"); if (getchar() == '4') {{\n{on_the_last_case} }}");
        let project = Project::with_suite(format!("{head}{UNBLESSED}"))
            .with("suite.expected/small.out", "old\n")
            .with("solution.c", c_main(&body));
        let before = project.contents();
        project.bless().exits(2).complains(&["reference", phrase]);
        assert_eq!(project.contents(), before);
    }
}

#[test]
fn nothing_is_written_if_one_file_cannot_be() {
    let blocked = "[[case]]\nname = 'z'\nstdin = '1 1'\noutput_file = [{ name = 'sum' }]";
    let project = project(&shell("tee sum"), &format!("{UNBLESSED}{blocked}"))
        .with("suite.expected/small.out", "old\n");
    // A link to nowhere reads as a missing folder, and no folder can be made in its place.
    std::os::unix::fs::symlink("nowhere", project.path("suite.expected/z.files")).unwrap();
    let before = project.contents();
    project.bless().exits(3).complains(&["cannot write", "z.files"]);
    assert_eq!(project.contents(), before);
}

#[test]
fn an_expectation_in_the_suite_is_never_overwritten() {
    let project = project(SUM_SH, &case("by hand", "1 2\n", "4\n", ""));
    let before = project.contents();
    project.bless().exits(1).says(&["by hand", "suite.toml:3"]);
    bless_check(&project).exits(1);
    assert_eq!(project.contents(), before);
}

#[test]
fn a_file_that_the_case_names_is_refreshed_unless_it_is_an_input() {
    let case = "[[case]]\nname = 'named'\nstdin = '1 2'\nstdout_file = 'sum out.txt'";
    let named = project(SUM_SH, case).with("sum out.txt", "4\n");
    named.bless().exits(0).says(&["updated sum out.txt"]);
    assert_eq!(named.read("sum out.txt"), "3\n");

    let case = "[[case]]\nname = 'both'\nstdin_file = 'data.txt'\nstdout_file = 'data.txt'";
    let shared = project(SUM_SH, case).with("data.txt", "1 2\n");
    shared.bless().exits(2).complains(&["both an input"]);
    assert_eq!(shared.read("data.txt"), "1 2\n");
}

#[test]
fn a_pattern_that_bless_wrote_is_written_anew() {
    let project = project(SUM_SH, &format!("compare = 'regex'{UNBLESSED}"));
    project.bless().exits(0);
    let project = project.with("reference", ECHO);
    project.bless().exits(0).says(&["2 written"]).never_says(&["stands in the suite"]);
    project.check("reference").exits(0);
}

#[test]
fn output_files_are_blessed_too_and_beside_the_file_of_their_case() {
    let case = "[[case]]\nname = 'saves'\nstdin = 'kept'\noutput_file = [{ name = 'saved.txt' }]";
    let project = project(&shell("cat > saved.txt"), "")
        .with("cases/saving.toml", case)
        .with("wrong", shell("echo lost > saved.txt"));
    project.bless().exits(0).says(&["cases/saving.expected/", "saved.txt"]);
    project.check("reference").exits(0);
    project.check("wrong").exits(1).says(&["saved.txt", "kept"]);
}

#[test]
fn the_reference_passes_what_it_blessed_whatever_it_prints() {
    let text = ["", "a \\r\\n\\n", "(1+1)*[2]\\n$", "\\357\\273\\277a"];
    let bytes = [&text[..], &["caf\\351\\n", "\\377\\376a\\0"]].concat();
    let mut cases = String::new();
    for mode in ["exact", "lines", "tokens", "unordered", "regex"] {
        for output in if mode == "regex" { &text[..] } else { &bytes } {
            cases += &format!("[[case]]\nname = '{mode} {output}'\n");
            cases += &format!("compare = '{mode}'\nargs = ['{output}']\n");
        }
    }
    let project = project(&shell("printf \"$1\""), &cases);
    project.bless().exits(0);
    project.check("reference").exits(0);
    bless_check(&project).exits(0);
}

#[test]
fn bless_writes_a_pattern_that_matches_output_that_is_not_utf8() {
    let project = project(&shell("printf 'caf\\351'"), "[[case]]\nname = 'a'\ncompare = 'regex'");
    project.bless().exits(0).says(&["1 written"]).never_says(&["right for both"]);
    project.check("reference").exits(0);
    project.with("other", shell("printf 'caf\\350'")).check("other").exits(1);
}

#[test]
fn cases_with_similar_or_odd_names_get_files_of_their_own() {
    let names = ["a+b", "a-b", "a b", "A B", "../a b", "é", "è"];
    let cases = names.map(|name| format!("[[case]]\nname = '{name}'\nstdin = '{name}'\n"));
    let project = project(ECHO, &cases.concat());
    project.bless().exits(0);
    assert_eq!(project.path("suite.expected").read_dir().unwrap().count(), names.len());
    project.check("reference").exits(0);
}

#[test]
fn the_built_in_expected_outputs_are_current() {
    Project::empty().markwell(&["bless", "sokoban", "--check"]).exits(0).never_says(&["orphan"]);
}
