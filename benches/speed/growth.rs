//! How time and the grader's memory grow with a submission, or with its failures, at ten times the size.

use std::thread;
use std::time::{Duration, Instant};

use crate::bench::{Bench, milliseconds, row};
use crate::class::scaled;
use crate::own_peak;

const ROUNDS: usize = 5;
const PRINTS_OK: &str = "print('ok')\n";
const ONE_CASE: &str = "[[case]]\nname = 'ok'\nstdout = 'ok'\n";

/// One way in which a job can grow.
struct Growth {
    what: &'static str,
    smaller: usize,
    /// Writes `suite.toml` and `work` into a folder, for a job of the given size.
    write: fn(&Bench, &str, usize),
    fails: bool,
}

const GROWTHS: [Growth; 4] = [
    Growth { what: "data files", smaller: 900, write: data_files, fails: false },
    Growth { what: "Python modules", smaller: 200, write: modules, fails: false },
    Growth {
        what: "functions under a `recursion` rule",
        smaller: 2000,
        write: functions,
        fails: false,
    },
    Growth { what: "failed cases", smaller: 200, write: failed_cases, fails: true },
];

fn data_files(bench: &Bench, folder: &str, size: usize) {
    bench.write(&format!("{folder}/suite.toml"), ONE_CASE);
    bench.write(&format!("{folder}/work/main.py"), &format!("FIRST = 'data/0.txt'\n{PRINTS_OK}"));
    (0..size).for_each(|number| bench.write(&format!("{folder}/work/data/{number}.txt"), "x\n"));
}

/// Each module imports two others, so that all are needed and no chain of imports is deep.
fn modules(bench: &Bench, folder: &str, size: usize) {
    bench.write(&format!("{folder}/suite.toml"), ONE_CASE);
    bench.write(&format!("{folder}/work/main.py"), &format!("import part1\n{PRINTS_OK}"));
    for number in 1..=size {
        let children = [2 * number, 2 * number + 1].into_iter().filter(|child| *child <= size);
        let imports: String = children.map(|child| format!("import part{child}\n")).collect();
        bench.write(&format!("{folder}/work/part{number}.py"), &format!("{imports}N = {number}\n"));
    }
}

fn functions(bench: &Bench, folder: &str, size: usize) {
    let rule = "[[rule]]\nid = 'loops'\nforbid = { constructs = ['recursion'] }\n";
    bench.write(&format!("{folder}/suite.toml"), &format!("{rule}{ONE_CASE}"));
    let chain: String = (0..size).map(|it| format!("def f{it}():\n    f{}()\n", it + 1)).collect();
    bench.write(&format!("{folder}/work/main.py"), &format!("{chain}{PRINTS_OK}"));
}

/// Every case is given the program's data file of 1 MiB.
fn failed_cases(bench: &Bench, folder: &str, size: usize) {
    let case = |number| format!("[[case]]\nname = '{number}'\nstdout = ''\n");
    bench.write(&format!("{folder}/suite.toml"), &(0..size).map(case).collect::<String>());
    let main = "int main(void) { return sizeof \"words.txt\"; }\n";
    bench.write(&format!("{folder}/work/main.c"), main);
    bench.write(&format!("{folder}/work/words.txt"), &"x".repeat(1 << 20));
}

/// The seconds that checking `folder` takes, and the grader's own peak in KiB.
fn measure(bench: &Bench, folder: &str, fails: bool) -> (f64, u64) {
    let line =
        format!("markwell check {folder}/suite.toml {folder}/work --format json --no-suspects");
    let start = Instant::now();
    let mut grader = bench.on_cores("0,1", &line).spawn().expect("taskset, from util-linux");
    let (pid, mut peak) = (grader.id().to_string(), 0);
    while grader.try_wait().is_ok_and(|status| status.is_none()) {
        peak = peak.max(own_peak(&pid));
        thread::sleep(Duration::from_millis(1));
    }
    let code = grader.wait().ok().and_then(|status| status.code());
    assert_eq!(code, Some(fails.into()), "the exit code for {folder}");
    (start.elapsed().as_secs_f64(), peak)
}

pub fn tenfold(bench: &Bench) {
    for (index, Growth { what, smaller, write, fails }) in GROWTHS.into_iter().enumerate() {
        let sizes = [scaled(smaller), 10 * scaled(smaller)];
        let folders = sizes.map(|size| format!("growth{index}-{size}"));
        folders.iter().zip(sizes).for_each(|(folder, size)| write(bench, folder, size));
        let round = |_| folders.each_ref().map(|folder| measure(bench, folder, fails));
        let rounds = Vec::from_iter((0..ROUNDS).map(round));
        let [(few, low), (many, high)] = [0, 1].map(|side| {
            let mut runs = Vec::from_iter(rounds.iter().map(|round| round[side]));
            runs.sort_by(|one, other| one.0.total_cmp(&other.0));
            runs[ROUNDS / 2]
        });
        let work = format!("{} {what} against {}", sizes[1], sizes[0]);
        let times = format!("{} / {}", milliseconds(many), milliseconds(few));
        row(&work, &format!("{:.1}x", many / few), &times, "at most 12x", many / few <= 12.0);
        // A larger submission must be held in memory, but its failures must not add up.
        let (ratio, most) = (high as f64 / low as f64, if fails { 2.0 } else { 12.0 });
        let peaks = format!("{} / {} MiB", high / 1024, low / 1024);
        let (result, target) = (format!("{ratio:.1}x"), format!("at most {most}x"));
        row("The grader's peak memory meanwhile", &result, &peaks, &target, ratio <= most);
    }
}
