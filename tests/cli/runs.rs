//! Cases of several runs, input a line at a time, referees, and a submission's own data files.

use crate::support::programs::{c_main, case, shell};
use crate::support::project::Project;

const ADD_TO_TOTAL: &str = "read n; t=$(cat total 2>/dev/null); echo $((t + n)) | tee total";

#[test]
fn further_runs_share_a_folder_and_bless_writes_what_each_leaves_out() {
    let suite = "reference = 'add'
        [[case]]
        name = 'total'
        stdin = '1'
        [[case.then]]
        stdin = '20'
        [[case.then]]
        stdin = '300'
        [[case.then.output_file]]
        name = 'total'";
    let project = Project::with_suite(suite)
        .with("add", shell(ADD_TO_TOTAL))
        .with(
            "by-heart",
            shell("case $(cat) in 1) t=1;; 20) t=21;; *) t=321;; esac; echo $t | tee total"),
        )
        .with("forgets", shell("tee total"))
        .with("tidies", shell(&format!("{ADD_TO_TOTAL}; [ $n != 300 ] || rm total")));
    project.check("add").exits(2).complains(&["markwell bless"]);
    project.bless().exits(0);
    project.markwell(&["bless", "suite.toml", "--check"]).exits(0);
    project.check("by-heart").exits(0);
    project.check("forgets").exits(1).says(&["run 2, which went wrong", "21"]).never_says(&["300"]);
    project.check("tidies").exits(1).says(&["run 3, which went wrong", "did not write"]);
}

#[test]
fn a_further_run_has_its_own_arguments_status_and_files() {
    let then = "input_file = [{ name = 'f', text = 'old' }]
        [[case.then]]
        args = ['3']
        exit = 3
        stdout = 'new'
        input_file = [{ name = 'f', text = 'new' }]
        [[case.then]]
        stdout = 'new'";
    let project = Project::with_suite(case("a", "", "old", then));
    project.with("show", shell("cat f; exit ${1:-0}")).check("show").exits(0);
}

#[test]
fn an_empty_folder_that_one_run_made_is_there_for_the_next() {
    Project::with_suite(case("a", "", "", "then = [{ stdout = 'saves' }]"))
        .with("setup", shell("ls; mkdir -p saves"))
        .check("setup")
        .exits(0);
}

#[test]
fn a_file_left_open_by_a_warm_run_reaches_the_next_run_and_no_other_case() {
    let source = r#"public class Main { public static void main(String[] a) throws Exception {
        new java.io.FileOutputStream("log", true).write('x');
        System.out.println(new java.io.File("log").length());
    } }"#;
    let cases = ["a", "b"].map(|name| case(name, "", "1", "then = [{ stdout = '2' }]"));
    let project = Project::with_suite(cases.concat()).with("Main.java", source);
    project.markwell(&["check", ".", "Main.java", "--jobs", "1"]).exits(0);
}

#[test]
fn a_program_that_takes_all_the_input_there_is_gets_one_line_at_a_time() {
    let c = r#"char b[99]; ssize_t n; for (int i = 0; i < 9 && (n = read(0, b, 99)) > 0; i++) printf("%d\n", (int) n);"#;
    let python =
        "import os\nfor _ in range(9):\n    if b := os.read(0, 99):\n        print(len(b))\n";
    let script = "for i in 1 2 3 4; do dd bs=99 count=1 2>/dev/null | wc -c; done | grep -vw 0";
    let cases =
        case("lines", "a\n\nccc", "2\n1\n3", "") + &case("all", "a\n\nccc", "6", "feed = 'all'");
    let project = Project::with_suite(format!("feed = 'lines'\ncompare = 'tokens'\n{cases}"));
    for (name, source) in [("a.c", c_main(c)), ("a.py", python.into()), ("a", shell(script))] {
        project.write(name, source);
        project.check_json(name).gives(&["passed"; 2]);
    }
}

#[test]
fn usual_ways_of_reading_get_every_line_and_then_the_end() {
    let c = r#"int n, t = 0; for (int i = 0; i < 999 && scanf("%d", &n) == 1; i++) t += n; printf("%d\n", t);"#;
    let cases = case("many", &"2\n".repeat(200), "400", "") + &case("none", "", "0", "");
    let project = Project::with_suite(format!("feed = 'lines'\n{cases}"));
    for (name, source) in [
        ("a.c", c_main(c)),
        ("a.py", "import sys\nprint(sum(map(int, sys.stdin)))\n".into()),
        ("a", shell("t=0; while read n; do t=$((t + n)); done; echo $t")),
    ] {
        project.write(name, source);
        project.check_json(name).gives(&["passed"; 2]);
    }
}

#[test]
fn a_scanner_for_each_prompt_works_when_fed_lines_both_warm_and_cold() {
    let source = r#"public class Main {
        static int ask() { System.out.print("? "); return new java.util.Scanner(System.in).nextInt(); }
        public static void main(String[] a) { System.out.println(ask() + ask()); }
    }"#;
    let cases = [
        case("lines", "1\n2\n", "? ? 3", "feed = 'lines'\nrepeat = 2"),
        case("unended", "1\n2", "? ? 3", "feed = 'lines'"),
        case("short", "1\n", "", "feed = 'lines'"),
        case("all", "1\n2\n", "? ? 3", ""),
    ];
    for warm in [true, false] {
        Project::with_suite(format!("[language.java]\nwarm = {warm}\n{}", cases.concat()))
            .with("Main.java", source)
            .check_json("Main.java")
            .gives(&["passed", "passed", "crashed", "crashed"]);
    }
}

#[test]
fn every_repeat_must_pass_and_each_starts_in_a_fresh_folder() {
    // A program that is right half of the time passes 60 repeats once in 10^18 checks.
    let project = Project::with_suite(case("a", "", "0", "repeat = 60"))
        .with("steady", shell("ls; touch litter; echo 0"))
        .with("coin", shell("echo $(($(od -An -N1 -tu1 /dev/urandom) % 2))"));
    project.check_json("steady").gives(&["passed"]).scores(1.0, 1.0);
    // Were it run only once, this would pass one of these checks in all but one test in 256.
    for _ in 0..8 {
        project.check_json("coin").gives(&["wrong-output"]);
    }
}

#[test]
fn mistakes_about_runs_and_referees_are_the_authors() {
    let refereed = "referee = 'builtin:pacman'";
    for (head, keys, phrase) in [
        ("referee = 'pacman'", "", "builtin:pacman"),
        ("referee = 'builtin:sokoban'", "", "no such referee"),
        ("", "judge = ['score']", "needs a `referee`"),
        (refereed, "judge = []", "judges nothing"),
        (refereed, "judge = ['scores']", "`score`"),
        (refereed, "stdout = 'x'", "referee"),
        ("", "stdout = ''\nrepeat = 0", "suite.toml:5"),
        ("", "stdout = ''\nfeed = 'line'", "`lines`"),
        ("", "stdout = ''\nthen = [{ points = 2 }]", "points"),
        ("[language.c]\nwarm = false", "stdout = ''", "only Java"),
    ] {
        let suite = format!("{head}\n[[case]]\nname = 'a'\n{keys}");
        Project::with_suite(suite).with("a", shell("")).check("a").exits(2).complains(&[phrase]);
    }
}

#[test]
fn keys_that_a_referee_would_override_are_refused() {
    for keys in ["checker = 'a'", "feed = 'all'"] {
        let suite = format!("referee = 'builtin:pacman'\n[[case]]\nname = 'a'\n{keys}");
        Project::with_suite(suite).with("a", shell("")).check("a").exits(2).complains(&["referee"]);
    }
}

#[test]
fn a_data_file_that_the_code_names_is_in_the_folder_unless_the_cases_deal_in_it() {
    let source = "import os\nprint(open('data/words.txt').read(), os.listdir())\n'answer.txt'\n";
    let output = "output_file = [{ name = 'answer.txt', text = '42' }]";
    let cases = [("reads", ""), ("writes", output)];
    Project::with_suite(cases.map(|(name, keys)| case(name, "", "hi ['data']", keys)).concat())
        .with("work/main.py", source)
        .with("work/data/words.txt", "hi")
        .with("work/notes.md", "")
        .with("work/answer.txt", "42")
        .check_json("work")
        .gives(&["passed", "wrong-output"])
        .says(&["did not write"]);
}

#[test]
fn a_data_file_beside_the_code_is_found_when_both_lie_in_a_subfolder() {
    Project::with_suite(case("a", "", "hi", ""))
        .with("work/README.md", "")
        .with("work/lab/main.py", "print(open('words.txt').read())\n")
        .with("work/lab/words.txt", "hi")
        .check_json("work")
        .gives(&["passed"]);
}

#[test]
fn a_data_file_is_found_by_a_name_that_the_code_builds() {
    Project::with_suite(case("a", "", "hi", ""))
        .with("work/main.py", "print(open(f'room{1}.md').read())\n")
        .with("work/room1.md", "hi")
        .check_json("work")
        .gives(&["passed"]);
}

#[test]
fn a_file_left_by_the_students_own_run_is_not_in_the_folder() {
    Project::with_suite(case("a", "", "False", "args = ['log.txt']"))
        .with("work/main.py", "import os, sys\nprint(os.path.exists(sys.argv[1]))\n")
        .with("work/log.txt", "old")
        .check_json("work")
        .gives(&["passed"]);
}
