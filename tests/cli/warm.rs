//! Java cases share one JVM, and nobody can tell from the verdicts.

use crate::support::programs::case;
use crate::support::project::{Project, Run};

const COLD: &str = "[language.java]\nwarm = false\n";
const LIMITS: &str = "[limits]\ntime = '1s'\nwall = '30s'\nmemory = '64MiB'\noutput = '4MiB'\n";
const SQUARE: &str = "package shapes;
public record Square(int side) { public int area() { return side * side; } }";

/// The arguments of `Behaviours.java`, its input, its output, further keys, and the verdict.
type Row<'a> = (&'a str, &'a str, &'a str, &'a str, &'a str);

fn passing<'a>(arguments: &'a str, stdout: &'a str) -> Row<'a> {
    (arguments, "", stdout, "", "passed")
}

fn project(suite: &str) -> Project {
    Project::with_suite(suite)
        .with("work/Behaviours.java", include_str!("Behaviours.java"))
        .with("work/shapes/Square.java", SQUARE)
        .with("work/shapes/name.txt", "square")
}

fn check(head: &str, rows: &[Row<'_>]) -> Run {
    let cases = rows.iter().enumerate().map(|(index, (arguments, stdin, stdout, keys, _))| {
        let words = serde_json::Value::from_iter(arguments.split(' '));
        case(&format!("{index} {arguments}"), stdin, stdout, &format!("args = {words}\n{keys}"))
    });
    project(&format!("{head}{LIMITS}{}", cases.collect::<String>())).markwell(&[
        "check",
        "suite.toml",
        "work",
        "--format",
        "json",
        "--jobs",
        "1",
    ])
}

#[track_caller]
fn assert_verdicts(head: &str, rows: &[Row<'_>]) -> Run {
    let run = check(head, rows);
    let [verdicts, messages] = ["verdict", "message"].map(|field| run.of_each_case(field));
    assert_eq!(verdicts.len(), rows.len());
    let wrong: Vec<_> = (rows.iter().zip(verdicts).zip(messages))
        .filter(|(((.., wanted), verdict), _)| verdict != wanted)
        .map(|((row, verdict), message)| format!("{}: {verdict}. {message}", row.0))
        .collect();
    assert!(wrong.is_empty(), "under {head:?}: {wrong:#?}");
    run
}

#[test]
fn one_jvm_serves_four_runs_or_more_unless_the_suite_asks_for_cold_ones() {
    let (new, used) = (passing("mark", "new"), passing("mark", "used"));
    assert_verdicts("", &[new, used, passing("exit 0", "bye"), used]);
    assert_verdicts("", &[new; 3]);
    assert_verdicts(COLD, &[new; 4]);
}

#[test]
fn verdicts_and_messages_are_the_same_warm_and_cold() {
    let (large, too_large_to_keep) = ("0123456789".repeat(100_000), "0123456789".repeat(220_000));
    let files = "output_file = [{ name = 'kept', text = 'kept' }, { name = 'lost', text = '' }]";
    // After three runs in a row that have to be repeated cold, the rest would not be tried warm.
    let mut rows = vec![
        passing("static", "1"),
        passing("static", "1"),
        passing("exit 0", "bye"),
        ("exit 3", "", "bye", "", "wrong-exit"),
        ("exit -1", "", "bye", "exit = 255", "passed"),
        passing("exit-finally", ""),
        passing("exit-caught", ""),
        ("exit-reference", "", "", "exit = 4", "passed"),
        ("exit-reflection", "", "", "exit = 6", "passed"),
        ("throw", "", "", "", "crashed"),
        ("throw-static", "", "", "", "crashed"),
        ("recurse 100000000", "", "", "", "crashed"),
        passing("recurse 5000", "5000"),
        ("hoard", "", "", "", "memory-limit"),
        passing("close", "open"),
        ("echo", "read\nunread\n", "read", "", "passed"),
        ("spin", "", "", "", "time-limit"),
        ("replace", "given\n", "other", "", "passed"),
        ("echo", "again\n", "again", "", "passed"),
        ("echo", "", "", "", "crashed"),
        ("print 500000", "", "", "", "output-limit"),
        passing("print 100000", &large),
        passing("print 220000", &too_large_to_keep),
        ("count", &large, "1000000", "", "passed"),
        ("unflushed", "", "lost", "", "wrong-output"),
        ("open-file", "", "", files, "passed"),
        passing("list", "[shapes]"),
        passing("unsettle", "1,5"),
        passing("settings", "null 1.5 00"),
        ("lengths é日😀", "ñ本\n", "é日😀 4\nñ本 2", "", "passed"),
        passing("language", "[5, 8, 6, 6]\nPoint[x=1, y=2] HEARTS 9"),
        passing("serialise", "Point[x=1, y=2]"),
        passing("resource", "square"),
    ];
    let cold = assert_verdicts(COLD, &rows).of_each_case("feedback");
    // This shows that the JVM was still being shared at the end.
    rows.extend([("mark", "", "new|used", "compare = 'regex'", "passed"), passing("mark", "used")]);
    let warm = assert_verdicts("", &rows).of_each_case("feedback");
    for ((row, cold), warm) in rows.iter().zip(cold).zip(warm) {
        assert_eq!(warm, cold, "the feedback on {}", row.0);
    }
}

/// Each of these ends the sharing for good, so each needs a check of its own to be tried warm.
#[test]
fn what_a_shared_jvm_cannot_do_gets_the_verdict_of_a_cold_one() {
    let rows = [
        ("static", "", "", "input_file = [{ name = 'unready', text = '' }]", "crashed"),
        ("exit-thread", "", "", "exit = 5", "passed"),
        ("handler", "", "", "exit = 7", "passed"),
        passing("throw-thread", ""),
        passing("origin", "true"),
        passing("daemon", ""),
        passing("late", "late"),
        passing("descriptor", "direct"),
        passing("hook", "hook"),
    ];
    assert_verdicts(COLD, &rows);
    for row in rows {
        assert_verdicts("", &[row, ("static", "", "1", "repeat = 3", "passed")]);
    }
}

#[test]
fn memory_that_earlier_runs_held_at_their_exit_is_free_again() {
    assert_verdicts("", &[passing("table-caught", "filled"); 4]);
}

#[test]
fn memory_that_earlier_runs_held_is_free_for_a_worker_thread() {
    assert_verdicts("", &[passing("table-in-thread", "filled"); 4]);
}

#[test]
fn threads_are_numbered_from_zero_in_every_run() {
    assert_verdicts("", &[passing("thread-name", "Thread-0"); 4]);
}

#[test]
fn a_failed_cast_is_reported_without_a_word_of_the_host() {
    assert_verdicts("", &[("cast", "", "", "repeat = 4", "crashed")])
        .says(&["ClassCastException"])
        .never_says(&["markwell.host"]);
}

/// Java promises no order here, but every new JVM gives the same one, and students rely on it.
#[test]
fn a_hash_set_of_enums_passes_in_the_order_of_a_new_jvm_and_in_no_other() {
    let in_order = "[CLUBS, DIAMONDS, HEARTS, SPADES]";
    let suite = "reference = 'work'\n[[case]]\nname = 'a'\nargs = ['hash-order']\nrepeat = 6\n";
    let project = project(&format!("{suite}{COLD}"));
    project.bless().exits(0);
    project.write("suite.toml", suite);
    project.check("work").exits(0);
    // The host gives out hashes in order, so it would print this.
    let rows = [passing("hash-order", in_order); 4];
    let verdicts = |head| check(head, &rows).of_each_case("verdict");
    assert_eq!(verdicts(""), verdicts(COLD));
}

#[test]
fn a_hash_set_of_strings_stays_warm() {
    let first = ("hash-words", "", ".*", "compare = 'regex'", "passed");
    assert_verdicts("", &[first, first, first, passing("hash-words", "[a, b] used")]);
}

#[test]
fn a_failure_counts_only_if_a_new_jvm_fails_too() {
    assert_verdicts("", &[passing("mark", "new"); 4]);
}

/// Each of these would print `used`, and pass, if its warm run were believed.
#[test]
fn a_pass_that_could_be_luck_is_left_to_a_new_jvm() {
    let lucky = [
        ("parallel", "4851used"),
        ("deep", "100000used"),
        ("large", "52428800used"),
        ("slow", "used"),
    ];
    for (mode, stdout) in lucky {
        let row = (mode, "", stdout, "repeat = 2", "wrong-output");
        assert_verdicts("", &[passing("mark", "new"), passing("mark", "used"), row]);
    }
}

#[test]
fn a_main_that_java_would_not_start_fails() {
    let main = "public class Main { public static int main(String[] words) { return 0; } }";
    let project = Project::with_suite(case("a", "", "", "repeat = 4")).with("Main.java", main);
    project.check("Main.java").exits(1).says(&["public static void main"]);
}
