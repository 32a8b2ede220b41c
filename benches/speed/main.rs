//! The speed targets of `docs/performance.md`. `cargo bench` runs them all, and `cargo bench -- NAME`
//! one part. It needs Linux, two idle cores, Chromium, and for the other graders pip.

mod bench;
// The tests use the rest of it.
#[allow(dead_code)]
#[path = "../../tests/pages/browser.rs"]
mod browser;
mod class;
mod growth;
mod marking;
mod rivals;
mod unit_tests;

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;
use std::{env, fs, thread};

use bench::{Bench, milliseconds, row, side_by_side};

const CASES: usize = 2000;
const SUM: &str = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";

fn main() {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let bench = Bench::new();
    bench.compile("sum", SUM);
    bench.compile("bare", include_str!("bare.c"));
    for number in 0..CASES {
        bench.write(&format!("test/{number}.in"), &format!("{number} 1\n"));
        bench.write(&format!("test/{number}.out"), &format!("{}\n", number + 1));
    }
    println!("| Work | Result | Times | Target | |\n|---|---|---|---|---|");
    type Part = fn(&Bench);
    let parts: [(&str, Part); 15] = [
        ("spawn", spawn),
        ("sokoban", sokoban),
        ("scale", scale),
        ("growth", growth::tenfold),
        ("flood", flood),
        ("java", java),
        ("python", python),
        ("pytest", unit_tests::pytest),
        ("junit", unit_tests::junit),
        ("rivals", rivals::compare),
        ("class", class::first_and_again),
        ("class-scale", class::tenfold),
        ("class-java", class::java),
        ("class-diagnosis", class::diagnosis),
        ("marking", marking::next_student),
    ];
    parts
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
        .for_each(|(_, part)| part(&bench));
}

/// Writes a suite of that many sums, and returns its folder.
fn write_sums(bench: &Bench, cases: usize) -> String {
    let mut suite = String::new();
    for number in 0..cases {
        let _ = writeln!(
            suite,
            "[[case]]\nname = \"sum {number}\"\nstdin = \"{number} 1\\n\"\nstdout = \"{}\\n\"",
            number + 1
        );
    }
    bench.write(&format!("sums{cases}/suite.toml"), &suite);
    format!("sums{cases}")
}

fn check_sums(bench: &Bench, cases: usize, program: &str) -> String {
    format!("markwell check {} {program} --format json", write_sums(bench, cases))
}

fn bare_loop(program: &str, inputs: impl Iterator<Item = String>) -> String {
    format!("./bare ./{program} {}", inputs.collect::<Vec<_>>().join(" "))
}

fn spawn(bench: &Bench) {
    let check = check_sums(bench, CASES, "sum");
    for (jobs, cores) in [(1, "0"), (2, "0,1")] {
        let share = |job: usize| {
            bare_loop("sum", (job..CASES).step_by(jobs).map(|number| format!("test/{number}.in")))
        };
        let at = |level: &str| {
            vec![bench.on_cores(cores, &format!("{check} --jobs {jobs} --containment {level}"))]
        };
        let loops = (0..jobs).map(|job| bench.on_cores(cores, &share(job))).collect();
        let [bare, full, reduced] = side_by_side(9, [loops, at("full"), at("reduced")]);
        for (level, time, most) in [("full", full, 1.25), ("reduced", reduced, 1.5)] {
            let work = format!(
                "2,000 cases, {level}, {}",
                if jobs == 1 {
                    "one core, against a bare loop"
                } else {
                    "two cores, against two bare loops"
                }
            );
            let detail = format!("{} / {}", milliseconds(time), milliseconds(bare));
            row(
                &work,
                &format!("{:.2}x", time / bare),
                &detail,
                &format!("at most {most}x"),
                time / bare <= most,
            );
        }
    }
}

fn sokoban(bench: &Bench) {
    bench.compile("boxman", include_str!("../../examples/sokoban/correct.c"));
    let mut inputs = Vec::new();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/sokoban"))
        .into_iter()
        .flatten()
        .flatten()
    {
        let Ok(table) = fs::read_to_string(file.path()).unwrap_or_default().parse::<toml::Table>()
        else {
            continue;
        };
        for case in table.get("case").and_then(toml::Value::as_array).into_iter().flatten() {
            inputs.push(format!("games/{}", inputs.len()));
            bench.write(&inputs[inputs.len() - 1], case["stdin"].as_str().unwrap_or_default());
        }
    }
    let gcc = "cc -O0 -pipe -pthread boxman.c -std=c11 -Wall -ftrivial-auto-var-init=pattern";
    let lines = [
        "markwell check sokoban boxman.c --jobs 1 --no-suspects".to_owned(),
        format!("{gcc} -o built -lm"),
        format!("{gcc} -E"),
        bare_loop("boxman", inputs.into_iter()),
    ];
    let [whole, build, preprocess, runs] =
        side_by_side(41, lines.map(|line| vec![bench.on_cores("0", &line)]));
    let own = whole - build - preprocess - runs;
    let detail = format!(
        "{} less gcc {}, gcc -E {}, the program {}",
        milliseconds(whole),
        milliseconds(build),
        milliseconds(preprocess),
        milliseconds(runs)
    );
    row(
        "Own cost of `check sokoban`, against one gcc run",
        &format!("{:.2}x", own / build),
        &detail,
        "under 0.33x",
        own / build < 1.0 / 3.0,
    );
}

fn scale(bench: &Bench) {
    let [few, many] = side_by_side(
        3,
        [CASES, 10 * CASES]
            .map(|cases| vec![bench.on_cores("0,1", &check_sums(bench, cases, "sum"))]),
    );
    let detail = format!("{} / {}", milliseconds(many), milliseconds(few));
    row(
        "20,000 cases against 2,000",
        &format!("{:.1}x", many / few),
        &detail,
        "at most 11x",
        many / few <= 11.0,
    );
}

/// In KiB.
fn own_peak(pid: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
    let peak = |line: &str| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok();
    status.lines().find_map(peak).unwrap_or(0)
}

/// The peak resident sizes, in KiB, of markwell's processes from `pid` down, added up.
fn peak_of_tree(pid: &str) -> u64 {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    // A program is a leaf, and shares its worker's memory until it has started.
    let own = if children.is_empty() { 0 } else { own_peak(pid) };
    own + children.split_whitespace().map(peak_of_tree).sum::<u64>()
}

fn flood(bench: &Bench) {
    bench.compile("flood", "#include <stdio.h>\nint main(void) { for (int i = 0; i < 100000000; i++) puts(\"0123456789\"); }\n");
    let mut grader = bench
        .on_cores("0,1", &check_sums(bench, 100, "flood"))
        .spawn()
        .expect("taskset, from util-linux");
    let mut peak = 0;
    while grader.try_wait().is_ok_and(|status| status.is_none()) {
        peak = peak.max(peak_of_tree(&grader.id().to_string()) / 1024);
        thread::sleep(Duration::from_millis(2));
    }
    assert_eq!(
        grader.wait().ok().and_then(|status| status.code()),
        Some(1),
        "a flood must fail its cases"
    );
    row(
        "Memory of the grader and two workers under 100 floods",
        &format!("{peak} MiB"),
        "",
        "under 64 MiB",
        peak < 64,
    );
}

/// `python3` must be the interpreter itself, since a version manager's shim would flatter the ratios.
fn python(bench: &Bench) {
    const PYTHON_CASES: usize = 200;
    let big: String =
        (0..2500).map(|n| format!("def f{n}(a, b):\n    return a + b + {n}\n")).collect();
    bench.write("python/sum.py", "def add(a, b):\n    return a + b\n\n\nif __name__ == '__main__':\n    print(add(*map(int, input().split())))\n");
    bench.write("big/main.py", "import big\nprint(big.f0(*map(int, input().split())))\n");
    bench.write("big/big.py", &big);
    let suite = |name: &str, keys: &str, case: &dyn Fn(usize) -> String| {
        let cases = (0..PYTHON_CASES).map(|n| format!("[[case]]\nname = '{n}'\n{}\n", case(n)));
        bench
            .write(&format!("{name}/suite.toml"), &format!("{keys}\n{}", String::from_iter(cases)));
    };
    let run = |n| format!("stdin = \"{n} 1\\n\"\nstdout = '{}'", n + 1);
    let call = |n| format!("call = 'add({n}, 1)'\nreturns = '{}'", n + 1);
    suite("runs", "", &run);
    suite("calls", "", &call);
    suite("cold-runs", "language.python.warm = false", &run);
    bench.write(
        "bare.sh",
        &format!(
            "set -e\nfor n in $(seq {PYTHON_CASES}); do python3 -B python/sum.py < one.in; done\n"
        ),
    );
    bench.write("one.in", "1 1\n");
    let check =
        |suite: &str, work: &str| format!("markwell check {suite} {work} --jobs 1 --format json");
    let lines = [
        "sh bare.sh".to_owned(),
        check("runs", "python"),
        check("calls", "python"),
        check("cold-runs", "python"),
        check("cold-runs", "big"),
        "python3 -B -m big.big".to_owned(),
    ];
    let [bare, runs, calls, small, big, compile] =
        side_by_side(7, lines.map(|line| vec![bench.on_cores("0,1", &line)]));
    for (work, time) in [("cases", runs), ("calls", calls)] {
        row(
            &format!("200 Python {work} with the build, against a new interpreter each"),
            &format!("{:.1}x faster", bare / time),
            &format!("{} / {}", milliseconds(bare), milliseconds(time)),
            "at least 5x",
            bare / time >= 5.0,
        );
    }
    let share = (big - small) / (compile - bare / PYTHON_CASES as f64) / PYTHON_CASES as f64;
    row(
        "What a 5,000-line module adds to 200 cases, against compiling it for each",
        &format!("{share:.2}x"),
        &format!("{} / {} for one", milliseconds(big - small), milliseconds(compile)),
        "at most 0.2x",
        share <= 0.2,
    );
}

fn java(bench: &Bench) {
    const JAVA_CASES: usize = 100;
    let source = "public class Sum { public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(in.nextInt() + in.nextInt());
    } }";
    bench.write("java/Sum.java", source);
    bench.write("cold.sh", &format!("set -e\njavac -d classes java/Sum.java\nfor n in $(seq {JAVA_CASES}); do java -cp classes Sum < test/$n.in; done\n"));
    let check = format!("{} --jobs 1", check_sums(bench, JAVA_CASES, "java/Sum.java"));
    let [warm, cold] = side_by_side(
        5,
        [check.as_str(), "sh cold.sh"].map(|line| vec![bench.on_cores("0,1", line)]),
    );
    let detail = format!("{} / {}", milliseconds(cold), milliseconds(warm));
    row(
        "100 Java cases with the build, against javac and a JVM each",
        &format!("{:.1}x faster", cold / warm),
        &detail,
        "at least 8x",
        cold / warm >= 8.0,
    );
}
