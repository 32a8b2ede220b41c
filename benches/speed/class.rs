//! Whole classes, on two cores. `MARKWELL_BENCH_SCALE=0.1` makes each a tenth of its size.

use std::fmt::Write;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use crate::bench::{Bench, Contender, row, side_by_side};
use crate::{own_peak, peak_of_tree, write_sums};

const CORES: &str = "0,1";
const C_CASES: usize = 100;
const JAVA_CASES: usize = 50;

pub fn scaled(size: usize) -> usize {
    let scale = env::var("MARKWELL_BENCH_SCALE")
        .map_or(1.0, |text| text.parse().expect("MARKWELL_BENCH_SCALE is a number"));
    ((size as f64 * scale) as usize).max(2)
}

fn both(ours: f64, theirs: f64) -> String {
    format!("{ours:.1} / {theirs:.1} s")
}

/// No two are alike, and every fifth fails a tenth of the cases.
fn sum_of(student: usize) -> String {
    format!("a + b + (a % 10 == 9 ? {student} * {} : 0)", usize::from(student % 5 == 4))
}

fn c_class(bench: &Bench, size: usize) -> String {
    for student in 0..size {
        let source = format!(
            "#include <stdio.h>\nint main(void) {{ int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", {}); }}\n",
            sum_of(student)
        );
        bench.write(&format!("c{size}/{student}/sum.c"), &source);
    }
    format!("c{size}")
}

/// A script that grades into a new folder each time.
fn first_run(bench: &Bench, name: &str, arguments: &str) -> Contender {
    bench.write(
        &format!("{name}.sh"),
        &format!("exec \"$1\" grade {arguments} --out {name}.$$ 2> /dev/null\n"),
    );
    vec![bench.on_cores(CORES, &format!("sh {name}.sh markwell"))]
}

/// Two scripts that share out `size` students, and do `work` for each `$student`.
fn two_loops(bench: &Bench, name: &str, size: usize, work: &str) -> Contender {
    let last = size - 1;
    bench.write(
        &format!("{name}.sh"),
        &format!("set -e\nfor student in $(seq $1 2 {last}); do\n{work}\ndone\n"),
    );
    (0..2).map(|first| bench.on_cores(CORES, &format!("sh {name}.sh {first}"))).collect()
}

pub fn first_and_again(bench: &Bench) {
    let size = scaled(300);
    let (suite, class) = (write_sums(bench, C_CASES), c_class(bench, size));
    let inputs = (0..C_CASES).fold(String::new(), |all, case| format!("{all} test/{case}.in"));
    let work = format!("cc -O0 {class}/$student/sum.c -o built$1\n./bare ./built$1{inputs}");
    let ours = first_run(bench, "first", &format!("{suite} {class} --no-diagnosis"));
    let [first, bare] = side_by_side(3, [ours, two_loops(bench, "plain", size, &work)]);
    let work = format!("{size} C submissions x {C_CASES} cases, against gcc and a bare loop");
    row(
        &work,
        &format!("{:.2}x", first / bare),
        &both(first, bare),
        "at most 1.25x",
        first / bare <= 1.25,
    );

    let is_graded = |name: &String| name.starts_with("first.") && bench.path(name).is_dir();
    let names = fs::read_dir(bench.path("")).into_iter().flatten().flatten();
    let out = names.filter_map(|entry| entry.file_name().into_string().ok()).find(is_graded);
    let line = format!(
        "markwell grade {suite} {class} --no-diagnosis --out {}",
        out.expect("a first run's folder")
    );
    let mut regrade = bench.on_cores(CORES, &line);
    regrade.stderr(std::process::Stdio::null());
    let [again] = side_by_side(5, [vec![regrade]]);
    let share = 100.0 * again / first;
    let detail = format!("{again:.2} / {first:.1} s");
    row(
        "The same again, nothing changed",
        &format!("{share:.1}%"),
        &detail,
        "at most 5%",
        share <= 5.0,
    );
}

/// The seconds that a class of this size takes, and the peak in MiB of markwell and its workers.
fn watched(bench: &Bench, size: usize) -> (f64, u64) {
    let (suite, class) = (write_sums(bench, C_CASES), c_class(bench, size));
    let mut command = bench.on_cores(
        CORES,
        &format!("markwell grade {suite} {class} --no-diagnosis --out {class}.out"),
    );
    let start = Instant::now();
    let mut grader =
        command.stderr(std::process::Stdio::null()).spawn().expect("taskset, from util-linux");
    let (pid, mut peak) = (grader.id().to_string(), 0);
    while grader.try_wait().is_ok_and(|status| status.is_none()) {
        // While it writes the reports it has no workers, and so counts as no tree.
        peak = peak.max(peak_of_tree(&pid)).max(own_peak(&pid));
        thread::sleep(Duration::from_millis(25));
    }
    assert!(grader.wait().is_ok_and(|status| status.success()), "{class} was not graded");
    (start.elapsed().as_secs_f64(), peak / 1024)
}

pub fn tenfold(bench: &Bench) {
    let size = scaled(300);
    let ((few, _), (many, peak)) = (watched(bench, size), watched(bench, 10 * size));
    let work = format!("{} submissions against {size}", 10 * size);
    row(&work, &format!("{:.1}x", many / few), &both(many, few), "at most 11x", many / few <= 11.0);
    let index =
        fs::metadata(bench.path(&format!("c{}.out/index.html", 10 * size))).expect("an index.html");
    let detail = format!("index.html has {} KiB", index.len() / 1024);
    row(
        "Memory of the grader and its workers meanwhile",
        &format!("{peak} MiB"),
        &detail,
        "under 256 MiB",
        peak < 256,
    );
}

pub fn java(bench: &Bench) {
    let size = scaled(100);
    for student in 0..size {
        let source = format!(
            "public class Sum {{ public static void main(String[] args) {{
                java.util.Scanner in = new java.util.Scanner(System.in);
                int a = in.nextInt(), b = in.nextInt();
                System.out.println({});
            }} }}",
            sum_of(student)
        );
        bench.write(&format!("javas/{student}/Sum.java"), &source);
    }
    // Nothing carries over from one student to the next there, so a tenth shows the pace.
    let sample = 2 * size.div_ceil(20);
    let work = format!(
        "javac -d classes$1 javas/$student/Sum.java\nfor case in $(seq 0 {}); do java -cp classes$1 Sum < test/$case.in; done",
        JAVA_CASES - 1
    );
    let ours = first_run(
        bench,
        "warm",
        &format!("{} javas --no-diagnosis", write_sums(bench, JAVA_CASES)),
    );
    let [warm, sampled] = side_by_side(1, [ours, two_loops(bench, "cold-class", sample, &work)]);
    let cold = sampled * size as f64 / sample as f64;
    let work =
        format!("{size} Java submissions x {JAVA_CASES} cases, against javac and a JVM each");
    let detail = format!("{}, scaled up from {sample}", both(warm, cold));
    row(&work, &format!("{:.1}x as fast", cold / warm), &detail, "at least 5x", cold / warm >= 5.0);
}

/// Half of the class is right, and each of the rest has one mistake that gives a wrong output.
pub fn diagnosis(bench: &Bench) {
    let size = scaled(60);
    let fixtures: toml::Table =
        include_str!("../../tests/fixtures/sokoban/variants.toml").parse().expect("TOML");
    let variants = fixtures["wrong"].as_array().into_iter().flatten();
    let variants: Vec<_> =
        variants.filter(|variant| variant["verdict"].as_str() == Some("wrong-output")).collect();
    for student in 0..size {
        let mut source = include_str!("../../examples/sokoban/correct.c").to_owned();
        let edits = variants[student * variants.len() / size]["edits"]
            .as_array()
            .filter(|_| student % 2 == 1);
        for edit in edits.into_iter().flatten() {
            let [find, replace] =
                ["find", "replace"].map(|key| edit[key].as_str().unwrap_or_default());
            source = source.replace(find, replace);
        }
        let _ = writeln!(source, "/* {student} */");
        bench.write(&format!("boxmen/{student}/boxman.c"), &source);
    }
    let runs = [("pointed", ""), ("diagnosed", "--no-suspects"), ("undiagnosed", "--no-diagnosis")];
    let runs = runs.map(|(name, flag)| first_run(bench, name, &format!("sokoban boxmen {flag}")));
    let [pointed, named, without] = side_by_side(1, runs);
    for (work, with, without) in [("Diagnosis", named, without), ("Suspects", pointed, named)] {
        let each = 1000.0 * (with - without) / (size / 2) as f64;
        println!(
            "| {work} of {size} Sokoban submissions, half of them wrong | {:+.0}% | {}, {each:.0} ms for each wrong one | | |",
            100.0 * (with / without - 1.0),
            both(with, without)
        );
    }
}
