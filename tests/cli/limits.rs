//! Time, memory and output limits, and programs that miss the end of their input.

use crate::support::programs::{SPIN, SUM_SUITE, c_main, case, shell, sum_suite_within};
use crate::support::project::{Project, Run};

const END_OF_INPUT: &str = "did not stop at the end of its input";
/// Touches 400 MiB.
const HOG: &str = "for (int i = 0; i < 400; i++) {
    volatile char *block = malloc(1 << 20);
    for (int at = 0; at < 1 << 20; at += 4096) block[at] = 1;
}";

fn check_briefly(name: &str, program: &str) -> Run {
    let suite = sum_suite_within("time = '300ms'\noutput = '64KiB'");
    let run = Project::with_suite(suite).with(name, program).check(name);
    run.exits(1);
    run
}

fn cpp_main(body: &str) -> String {
    format!("#include <iostream>\n{}", c_main(body))
}

#[test]
fn limits_are_on_by_default() {
    let flood = "for (int i = 0; i < 1000000; i++) printf(\"%99d\\n\", i);";
    for (body, verdict) in [(SPIN, "time-limit"), (HOG, "memory-limit"), (flood, "output-limit")] {
        let project = Project::with_suite(SUM_SUITE).with("greedy.c", c_main(body));
        project.check_json("greedy.c").exits(1).gives(&[verdict]);
    }
}

#[test]
fn a_case_can_have_limits_of_its_own() {
    let suite = [
        "limits.memory = '32MiB'\n".to_owned(),
        case("inherits", "", "", ""),
        case("has more", "", "", "limits.memory = '200MiB'"),
    ];
    let project = Project::with_suite(suite.concat()).with("big.py", "text = b'x' * (64 << 20)");
    project.check_json("big.py").gives(&["memory-limit", "passed"]).says(&["32 MiB"]);
}

#[test]
fn output_of_just_the_limit_passes() {
    let (full, keys) = ("x".repeat(1024), "limits.output = '1KiB'");
    let suite = case("full", &full, &full, keys) + &case("over", &format!("{full}\n"), &full, keys);
    let run = Project::with_suite(suite).with("echo", shell("cat")).check_json("echo");
    run.gives(&["passed", "output-limit"]);
}

#[test]
fn java_starts_under_a_small_memory_limit_and_is_held_to_it() {
    let java = "class Hog { public static void main(String[] args) {
        long[][] mebibytes = new long[Integer.parseInt(args[0])][1 << 17];
    } }";
    let cases = ["1", "400"].map(|size| case(size, "", "", &format!("args = ['{size}']")));
    let project = Project::with_suite(format!("limits.memory = '64MiB'\n{}", cases.concat()));
    project.with("Hog.java", java).check_json("Hog.java").gives(&["passed", "memory-limit"]);
}

#[test]
fn a_program_that_keeps_reading_is_told_that_it_missed_the_end_of_its_input() {
    let spins = "for (long i = 0; i < 2000000000 && getchar() != 'q'; i++) {}";
    let prompts = "for (int i = 0; i < 9000000 && getchar() != 'q'; i++) puts(\"Your move?\");";
    let cpp = "char c = 0; for (int i = 0; i < 9000000 && c != 'q'; i++) {
        std::cout << \"Your move?\"; std::cin >> c; }";
    let python = "import sys\nfor _ in range(10**8):\n    sys.stdin.readline()\n";
    let java = "class Game { public static void main(String[] args) throws Exception {
        for (int i = 0; i < 200000000 && System.in.read() != 'q'; i++) {}
    } }";
    for (name, program) in [
        ("spins.c", c_main(spins)),
        ("prompts.c", c_main(prompts)),
        ("prompts.cpp", cpp_main(cpp)),
        ("spins.py", python.to_owned()),
        ("Game.java", java.to_owned()),
    ] {
        check_briefly(name, &program).says(&[END_OF_INPUT]);
    }
}

#[test]
fn a_slow_program_is_not_told_that_it_missed_the_end_of_its_input() {
    for (name, program) in [
        ("reads_nothing.c", c_main(SPIN)),
        ("reads_all.c", c_main(&format!("while (getchar() != EOF) {{}} {SPIN}"))),
        ("reads_all.py", "import sys\nsys.stdin.read()\nfor _ in range(10**9): pass".to_owned()),
    ] {
        check_briefly(name, &program).says(&["time limit"]).never_says(&[END_OF_INPUT]);
    }
}

/// `cin` makes no system call once it has failed, so a stuck loop cannot be told from a slow one.
#[test]
fn for_cpp_the_end_of_the_input_is_offered_as_a_guess_and_never_as_the_cause() {
    let program = cpp_main(&format!("int n; while (std::cin >> n) {{}} {SPIN}"));
    let run = check_briefly("slow.cpp", &program);
    run.says(&["time limit", "a faster method", "perhaps it did not stop at the end of its input"]);
    run.never_says(&["Your program did not stop"]);
}

#[test]
fn a_blocked_program_times_out() {
    let program = c_main("signal(SIGTERM, SIG_IGN); close(1); close(2); sleep(100);");
    check_briefly("blocked.c", &program).says(&["time-limit"]).never_says(&[END_OF_INPUT]);
}

#[test]
fn a_flood_stays_out_of_the_report() {
    for stream in ["stdout", "stderr"] {
        let body = format!("for (int i = 0; i < 9000000; i++) fputs(\"0000000\\n\", {stream});");
        let project = Project::with_suite(sum_suite_within("output = '256KiB'"));
        let project = project.with("flood.c", c_main(&body));
        for run in [project.check("flood.c"), project.check_json("flood.c")] {
            run.exits(1).says(&["output-limit", "is cut"]);
            assert!(run.stdout.len() < 20_000, "{run}");
        }
    }
}

#[test]
fn thousands_of_compiler_errors_stay_out_of_the_report() {
    let source: String = (0..2000).map(|number| format!("#error slip {number}\n")).collect();
    let project = Project::with_suite(SUM_SUITE).with("slips.c", source);
    for run in [project.check("slips.c"), project.check_json("slips.c")] {
        run.exits(1).says(&["slips.c:1:", "is cut"]);
        assert!(run.stdout.len() < 20_000, "{run}");
    }
}

#[test]
fn a_library_that_the_reference_lacks_too_is_the_machines_fault() {
    let java =
        |import| format!("{import}\nclass Main {{ public static void main(String[] words) {{}} }}");
    let c = |include| format!("{include}\nint main(void) {{ return 0; }}");
    for (file, right, lacking) in [
        ("main.py", "pass".to_owned(), "import absent_library".to_owned()),
        ("main.c", c(""), c("#include <absent_library.h>")),
        ("main.cpp", c(""), c("#include <absent_library/all.hpp>")),
        ("Main.java", java(""), java("import absent_library.Tool;")),
    ] {
        let project = Project::with_suite(format!("reference = 'own'\n{}", case("a", "", "", "")))
            .with(&format!("work/{file}"), &lacking)
            .with(&format!("own/{file}"), &lacking);
        project
            .check_json("work")
            .exits(3)
            .gives(&["grader-error"])
            .says(&["lacks absent_library"]);
        project.write(&format!("own/{file}"), right);
        project.check_json("work").exits(1);
    }
}

#[test]
fn a_failed_case_keeps_no_copy_of_the_programs_files() {
    let peak_with = |cases: usize| {
        let suite: String = (0..cases).map(|it| case(&it.to_string(), "", "", "")).collect();
        let project = Project::with_suite(suite)
            .with("work/main.c", "int main(void) { return sizeof \"words.txt\"; }")
            .with("work/words.txt", "x".repeat(4 << 20));
        let measure = "import resource, subprocess, sys\n\
            assert subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode == 1\n\
            print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
        let check = ["-c", measure, "markwell", "check", "suite.toml", "work", "--jobs", "1"];
        let run = Run::of(project.command("python3").args(check));
        run.exits(0).stdout.trim().parse::<u64>().unwrap()
    };
    let (few, many) = (peak_with(3), peak_with(30));
    assert!(many < few + few / 2, "{few} for 3 cases, {many} for 30");
}
