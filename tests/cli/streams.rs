//! Large inputs and outputs, which fill a pipe.

use crate::support::programs::c_main;
use crate::support::project::Project;

fn project(cases: &str, body: &str) -> Project {
    let megabyte = "123456789\n".repeat(100_000);
    Project::with_suite(cases).with("big.txt", megabyte).with("program.c", c_main(body))
}

#[test]
fn a_megabyte_on_each_stream_does_not_deadlock() {
    let case = "[[case]]\nname = 'big'\nstdin_file = 'big.txt'\nstdout_file = 'big.txt'";
    let copy = "int c; while ((c = getchar()) != EOF) putchar(c);";
    let noise = "for (int i = 0; i < 1000; i++) fprintf(stderr, \"%999d\\n\", i);";
    for body in [copy.to_owned(), format!("{noise} {copy}")] {
        project(case, &body).check("program.c").exits(0);
    }
}

#[test]
fn unread_input_is_no_error() {
    let case = |run| format!("[[case]]\nname = '{run}'\nstdin_file = 'big.txt'\nstdout = 'hi'\n");
    let cases: String = (0..100).map(case).collect();
    project(&cases, "puts(\"hi\");").check_json("program.c").exits(0).scores(100.0, 100.0);
}
