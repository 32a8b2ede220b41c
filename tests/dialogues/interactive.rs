//! Judges that talk with the program.

use super::c_main;
use crate::support::at_levels;
use crate::support::programs::shell;
use crate::support::project::Project;

/// Written as most judges are: it does not flush, and does not survive the end of its input.
const JUDGE: &str = "import sys
secret = int(open(sys.argv[1]).read())
print(100)
for _ in range(int(sys.argv[4])):
    guess = int(input())
    print('right' if guess == secret else 'higher' if guess < secret else 'lower')
    if guess == secret:
        sys.exit(42)
open(sys.argv[3] + 'teammessage.txt', 'w').write('Out of guesses')
open(sys.argv[3] + 'judgemessage.txt', 'w').write('For staff')
sys.exit(43)
";

const SEARCH: &str = "read high; low=1
while guess=$(((low + high) / 2)); echo $guess; read reply; do
    case $reply in higher) low=$((guess + 1));; lower) high=$((guess - 1));; *) exit;; esac
done";

fn guessing(judge: &str, top: &str) -> Project {
    let name = if judge.starts_with("#!") { "judge" } else { "judge.py" };
    Project::with_suite(format!(
        "checker = '{name}'\ninteractive = true\nchecker_args = ['7']\n{top}\n\
         limits = {{ time = '300ms', wall = '1s', output = '64KiB' }}\n\
         [[case]]\nname = 'guess'\nstdin = '73'"
    ))
    .with(name, judge)
    .with("right", shell(SEARCH))
}

at_levels!(a_right_program_passes: full, reduced, plain);
fn a_right_program_passes(level: &str) {
    let project = guessing(JUDGE, "");
    project.markwell(&["check", ".", "right", "--containment", level]).exits(0);
}

#[test]
fn a_rejection_shows_the_exchange_but_neither_the_input_nor_the_staffs_message() {
    let counting = "read n; for i in $(seq $n); do echo $i; read reply; done";
    let run = guessing(JUDGE, "").with("slow", shell(counting)).check("slow");
    run.exits(1).fits_80_columns().never_says(&["73", "For staff"]).says(&[
        "did not accept",
        "program | 6 judge | higher program | 7 judge | higher",
        "Out of guesses",
    ]);
}

#[test]
fn the_program_finds_no_input_file() {
    let looks = format!("[ -z \"$(ls)\" ] || exit 9\n{SEARCH}");
    guessing(JUDGE, "").with("looks", shell(&looks)).check("looks").exits(0);
}

#[test]
fn a_program_that_misbehaves_gets_its_own_verdict_from_a_fragile_judge() {
    let project = guessing(JUDGE, "");
    for (script, verdict, phrase) in [
        ("exit 0", "wrong-output", "ended while the judge was waiting"),
        ("read n; echo 1; read a", "wrong-output", "ended while the judge was waiting"),
        ("exec >&-; read n; read a", "wrong-output", "ended while the judge was waiting"),
        ("exit 5", "wrong-exit", "status 5"),
        ("read n; printf x; kill -SEGV $$", "crashed", "crashed"),
        ("exec sleep 30", "time-limit", "on the clock"),
        ("i=0; while [ $i -lt 90000000 ]; do i=$((i + 1)); done", "time-limit", "time limit"),
        ("yes | head -c 9000000", "output-limit", "printed more"),
        ("yes 1 | head -c 9000000", "wrong-output", "did not accept"),
        ("read n; printf 50; read a", "time-limit", "waited for input while the judge"),
        (&format!("({SEARCH}); exit 4"), "wrong-exit", "status 4"),
    ] {
        project.write("program", shell(script));
        project.check_json("program").exits(1).gives(&[verdict]).says(&[phrase]);
    }
}

#[test]
fn a_missing_flush_is_named_without_waiting_for_the_clock() {
    let source = c_main(r#"char reply[9]; scanf("%8s", reply); puts("50"); scanf("%8s", reply);"#);
    let project = guessing(JUDGE, "").with("main.c", source);
    project.write("suite.toml", project.read("suite.toml").replace("'1s'", "'60min'"));
    project.check_json("main.c").gives(&["time-limit"]).says(&["fflush(stdout)", "judge | 100"]);
}

#[test]
fn a_judge_without_a_verdict_is_the_graders_error() {
    for script in ["exit 0", "exit 1", "kill -ABRT $$", "echo 100; read a; echo right; cat; exit 0"]
    {
        let run = guessing(&shell(script), "").check_json("right");
        assert!(run.exits(3).gives(&["grader-error"]).json()["score"].is_null(), "{run}");
    }
    // These fail as a judge does that a program has let down, but they fail the reference too.
    for script in ["read a; exit 42", "echo 100; read a; echo right; cat; exit 1"] {
        let project = guessing(&shell(script), "reference = 'right'");
        project.check_json("right").exits(3).gives(&["grader-error"]);
    }
}

#[test]
fn a_judge_that_is_talked_to_death_blames_the_program_only_if_the_reference_survives_that_case() {
    // Each question costs it 50 KB of its 64 MiB of stderr.
    let judge = "import sys\nfor _ in range(int(open(sys.argv[1]).read())):\n    print(1)\n    \
        if input() == 'done':\n        break\n    sys.stderr.write('x' * 50000)\nsys.exit(42)";
    for (reference, verdict) in [("brief", "time-limit"), ("wordy", "grader-error")] {
        let suite = format!(
            "checker = 'judge.py'\ninteractive = true\nreference = '{reference}'\n\
             case = [{{ name = 'few', stdin = '1' }}, {{ name = 'many', stdin = '2000' }}]"
        );
        let project = Project::with_suite(suite)
            .with("judge.py", judge)
            .with("brief", shell("echo done"))
            .with("wordy", shell("exec cat"));
        project.check_json("wordy").gives(&["passed", verdict]);
    }
}

#[test]
fn printing_nothing_is_the_programs_fault_if_the_checker_works_on_the_answer() {
    let project = Project::with_suite("checker = 'judge.py'\n[[case]]\nname = 'a'\nstdout = '1'")
        .with("judge.py", "int(input())\nraise SystemExit(42)")
        .with("silent", shell(":"));
    project.check_json("silent").gives(&["wrong-output"]).says(&["printed nothing"]);
    project.with("judge.py", "input()").check_json("silent").gives(&["grader-error"]);
}

#[test]
fn time_spent_waiting_for_the_judge_is_not_the_programs() {
    let judge = shell("sleep 1.5; echo 1; read a; echo right; exit 42");
    guessing(&judge, "").check("right").exits(0);
}

#[test]
fn both_sides_can_say_much_at_once_and_the_judge_can_end_the_input() {
    let judge = shell(
        "seq 200000; exec >&-; [ \"$(cksum)\" = \"$(seq 200000 | cksum)\" ] && exit 42; exit 43",
    );
    let suite = "checker = 'judge'\ninteractive = true\n[[case]]\nname = 'echo'";
    let project = Project::with_suite(suite).with("judge", judge).with("cat", shell("exec cat"));
    project.check("cat").exits(0);
}

#[test]
fn bless_and_fuzz_put_generated_inputs_to_the_judge() {
    let top = "reference = 'right'\ngenerator = 'gen'\ngenerated = [{ count = 2, seed = 1 }]";
    let project = guessing(JUDGE, top)
        .with("gen", shell("echo $(($1 % 50 + 1))"))
        .with("upper", shell(&SEARCH.replace("low=1", "low=51")));
    project.bless().exits(0).says(&["3 conversations passed"]);
    project.check_json("upper").gives(&["passed", "wrong-output", "wrong-output"]);
    project.markwell(&["fuzz", ".", "right", "--runs", "3"]).exits(0);
    project.markwell(&["fuzz", ".", "upper", "--runs", "3"]).exits(1).says(&["judge | lower"]);
    let run = project.markwell(&["bless", ".", "--reference", "upper"]);
    run.exits(1).says(&["conflict", "The judge did not accept its replies."]);
}

#[test]
fn keys_that_would_have_no_effect_are_refused() {
    for (top, case, phrase) in [
        ("interactive = true", "stdout = ''", "no judge"),
        ("checker_args = ['a']", "stdout = ''", "no case uses these"),
        ("", "stdout = ''\nchecker_args = ['a']", "nothing takes these"),
        ("compare = 'kattis'", "stdout = ''\nchecker_args = ['a']", "no flag `a`"),
        ("checker = 'j'\ninteractive = true", "then = [{}]", "no `then`"),
        ("checker = 'j'\ninteractive = true", "stdout_file = 'lost'", "no such file"),
    ] {
        let project = Project::with_suite(format!("{top}\n[[case]]\nname = 'a'\n{case}"));
        project.check(".").exits(2).complains(&[phrase]);
    }
}
