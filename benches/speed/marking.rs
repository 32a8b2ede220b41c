//! How soon the marking page shows the next student, in Chromium, in a large class and a small one.

use std::fmt::Write;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::bench::{Bench, row};
use crate::browser::Tab;
use crate::class::scaled;

const ROUNDS: usize = 9;
const SUITE: &str = r#"run = "sh main.sh"
case = [{ name = "one", stdin = "1\n", stdout = "2\n" }, { name = "two", stdin = "2\n", stdout = "4\n" }]
[[rubric]]
name = "style"
points = 5
item = [{ id = "magic", points = -1 }]
"#;

/// Presses a key, and gives the milliseconds until the frame after the answer has been drawn.
const TIMED: &str = r#"key => new Promise(done => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        if (document.body.ariaBusy !== "false") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(document.body, { attributes: true });
    document.dispatchEvent(new KeyboardEvent("keydown", { key }));
})"#;

/// The median times of `n` and `d`. All but the last few students have three marks in one file.
fn times(bench: &Bench, size: usize) -> [f64; 2] {
    let mut marks = "student,criterion,item,points,file,line,comment\n".to_owned();
    for student in 0..size {
        let folder = format!("marked{size}/s{student:04}");
        bench.write(&format!("{folder}/main.sh"), &format!("echo {}\n", student % 5));
        bench
            .write(&format!("{folder}/boxman.c"), include_str!("../../examples/sokoban/correct.c"));
        for line in (1..=3).filter(|_| student + 3 * ROUNDS < size) {
            let _ = writeln!(
                marks,
                "s{student:04},style,magic,,boxman.c,{line},Comment {}",
                student % 50
            );
        }
    }
    bench.write("marked.toml", SUITE);
    bench.write(&format!("marked{size}.out/marks/tia.csv"), &marks);
    let grade =
        format!("markwell grade marked.toml marked{size} --out marked{size}.out --no-diagnosis");
    assert!(
        bench.on_cores("0,1", &grade).stderr(Stdio::null()).status().is_ok_and(|it| it.success())
    );
    let mut command = bench.on_cores("0,1", &format!("markwell mark marked{size}.out --as tia"));
    let (mut server, mut line) =
        (command.stdout(Stdio::piped()).spawn().expect("taskset"), String::new());
    let _ = BufReader::new(server.stdout.as_mut().expect("a pipe")).read_line(&mut line);
    let mut tab = Tab::visit(line.split_whitespace().last().expect("an address"));
    tab.keys(&[]);
    let medians = ["n", "d"].map(|key| {
        let timed = |_| tab.value(&format!("({TIMED})('{key}')")).as_f64().expect("a time");
        let mut times = Vec::from_iter((0..ROUNDS).map(timed));
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    assert!(tab.texts("#trouble").is_empty(), "the page met an error");
    let _ = (server.kill(), server.wait());
    medians
}

pub fn next_student(bench: &Bench) {
    let size = scaled(3000).max(31);
    let ([few, few_done], [many, many_done]) = (times(bench, 30), times(bench, size));
    let both = |many: f64, few: f64| format!("{many:.0} / {few:.0} ms");
    let work = format!("The next student to mark, among {size} against 30");
    row(&work, &format!("{:.1}x", many / few), &both(many, few), "under 100 ms", many < 100.0);
    println!(
        "| The same with a mark saved first | {:.1}x | {} | | |",
        many_done / few_done,
        both(many_done, few_done)
    );
}
