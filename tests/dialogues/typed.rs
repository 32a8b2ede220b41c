//! Cases that are dialogues.

use super::c_main;
use crate::support::at_levels;
use crate::support::programs::shell;
use crate::support::project::Project;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/dialogue");

fn dialogue(steps: &str, more: &str) -> Project {
    Project::with_suite(format!("[[case]]\nname = 'talk'\ndialogue = [{steps}]\n{more}"))
}

const GREETING: &str = "{ expect = 'Name?', send = 'Ada' }, { expect = 'Hello, Ada' }";
const GREETER: &str = "printf 'Name? '; read name; echo \"Hello, $name\"";

#[test]
fn the_example_passes_in_four_languages_without_a_flush_and_stops_its_wrong_solutions() {
    let project = Project::empty();
    project.markwell(&["audit", EXAMPLE]).exits(0);
    project.markwell(&["bless", EXAMPLE, "--check"]).exits(0).says(&["3 conversations passed"]);
}

#[test]
fn a_program_that_reads_before_it_prints_is_told_so_with_the_conversation() {
    let wrong = format!("{EXAMPLE}/solutions/wrong/reads_ahead.c");
    Project::empty().markwell(&["check", EXAMPLE, &wrong]).exits(1).says(&[
        "After \"7\" was typed, your program waited for input without printing \"1 x 7 =\".",
        "program | Which table? typed | 7",
        "scanf",
    ]);
}

at_levels!(a_terminal_changes_no_byte: full, reduced, plain);
fn a_terminal_changes_no_byte(level: &str) {
    let line = format!("\\u007f\\u0015\\u0003\\u0013\\u001a\\té{}", "x".repeat(9000));
    let steps = format!(
        "{{ expect = '1 1 0>', send = \"{line}\" }}, {{ expect = \"{line}\\n\", eof = true }}, \
         {{ expect = \"0 0\\n\" }}"
    );
    let source = c_main(
        r#"static char line[20000];
        printf("%d %d %d>", isatty(0), isatty(1), isatty(2));
        fputs(fgets(line, sizeof line, stdin), stdout);
        int first = read(0, line, 1), second = read(0, line, 1);
        printf("%d %d\n", first, second);"#,
    );
    let project = dialogue(&steps, "compare = 'exact'").with("main.c", source);
    project.markwell(&["check", ".", "main.c", "--containment", level]).exits(0);
}

at_levels!(a_program_gets_no_further_terminal_and_cannot_type_into_its_own: full, reduced);
fn a_program_gets_no_further_terminal_and_cannot_type_into_its_own(level: &str) {
    let source = c_main(
        r#"int typed = ioctl(0, TIOCSTI, "x"), refusal = errno == EPERM;
        printf("%d %d %d", typed, refusal, fopen("/dev/ptmx", "r+") != NULL);"#,
    );
    let project = dialogue("{ expect = '-1 1 0' }", "").with("main.c", source);
    project.markwell(&["check", ".", "main.c", "--containment", level]).exits(0);
}

#[test]
fn each_way_of_leaving_the_dialogue_has_its_own_words() {
    let project = dialogue(GREETING, "");
    for (script, verdict, phrase) in [
        (GREETER, "passed", ""),
        ("echo 'Name?'", "wrong-output", "ended, but it should go on to read \"Ada\""),
        ("echo 'Name?'; read a", "wrong-output", "ended without printing \"Hello, Ada\""),
        (
            "read a; echo 'Name?'; echo Hello, Ada",
            "wrong-output",
            "At the start, your program waited",
        ),
        ("echo 'Name?'; echo Hello, Ada; read a", "wrong-output", "printed the wrong text"),
        (&format!("{GREETER}; read b"), "wrong-output", "waited for more input, but it should end"),
        (&format!("{GREETER}; exit 3"), "wrong-exit", "status 3"),
        ("echo 'Name?'; read a; kill -SEGV $$", "crashed", "crashed"),
        ("yes | head -c 20000000", "output-limit", "printed more"),
    ] {
        project.write("program", shell(script));
        let run = project.check_json("program");
        assert!(run.gives(&[verdict]).of_each_case("message")[0].contains(phrase), "{run}");
    }
    let lenient = dialogue(GREETING, "exit = 'any'");
    lenient.with("program", shell(&format!("{GREETER}; read b"))).check("program").exits(0);
}

#[test]
fn bless_reports_a_reference_that_departs_from_a_dialogue() {
    let project = dialogue(GREETING, "").with("right", shell(&GREETER.replace("Hello", "Hi")));
    let before = project.contents();
    let run = project.markwell(&["bless", ".", "--reference", "right"]);
    run.exits(1).says(&["conflict", "typed | Ada", "Hi, Ada"]);
    assert_eq!(project.contents(), before);
}

#[test]
fn a_dialogue_that_cannot_be_meant_is_refused_where_it_stands() {
    for (steps, more, phrase) in [
        ("{ send = 'a' }", "", "expects nothing"),
        ("{ expect = 'a' }, {}", "", "does nothing"),
        ("{ expekt = 'a' }", "", "did you mean `expect`"),
        ("{ contains = ' ' }", "", "every output contains"),
        ("{ expect = 'a', eof = true }, { send = 'b' }", "", "after the end"),
        ("{ expect = 'a', send = \"b\\r\" }", "", "Enter is pressed"),
        ("{ expect = '(' }", "compare = 'regex'", "regular expression"),
        (GREETING, "stdin = 'a'", "both the input and the output"),
        (GREETING, "checker = 'a.py'", "takes no `checker`"),
    ] {
        dialogue(steps, more).check(".").exits(2).complains(&[phrase, "suite.toml:"]);
    }
}

#[test]
fn a_bundle_keeps_a_dialogue() {
    let project = Project::empty();
    project.markwell(&["bundle", "student", EXAMPLE, "--output", "out"]).exits(0);
    let wrong = format!("{EXAMPLE}/solutions/wrong/moves_on.py");
    let run = project.markwell(&["check", "out", &wrong, "--format", "json"]);
    run.gives(&["passed", "wrong-output", "passed"]);
}
