//! Each of Sokoban's source rules, from the submission to its line and its cost.

use serde_json::json;

use crate::support::project::Project;

const SOLUTION: &str = include_str!("../../examples/sokoban/correct.c");
const DECLARATION: &str = "    char letter;";

fn line_of(text: &str) -> usize {
    SOLUTION.lines().position(|line| line == text).unwrap() + 1
}

#[test]
fn each_rule_is_found_at_its_line_and_costs_its_points_once() {
    let in_main = |code: &str| {
        (SOLUTION.replace(DECLARATION, &format!("{DECLARATION} {code}")), line_of(DECLARATION))
    };
    let before_main = "int main(void)";
    for (rule, cost, (source, line)) in [
        ("no-arrays", 10, in_main("int two[2] = {0, 0}; (void)two;")),
        (
            "no-functions",
            10,
            (
                SOLUTION.replace(before_main, "int one(void) { return 1; } int main(void)"),
                line_of(before_main),
            ),
        ),
        ("no-goto", 5, in_main("goto next; next: ;")),
        ("no-continue", 5, in_main("do { continue; } while (0);")),
        ("no-break-in-loop", 5, in_main("for (;;) break;")),
        ("single-return", 5, in_main("if (solved) return 1;")),
        ("no-exit", 5, in_main("void exit(int); if (solved) exit(1);")),
        ("no-warnings", 5, in_main("int unused;")),
        ("header-comment", 5, (SOLUTION.replace("Login:", ""), 1)),
    ] {
        let run = Project::empty().with("my prog.c", source).markwell(&[
            "check",
            "sokoban",
            "my prog.c",
            "--format=json",
        ]);
        let findings = &run.exits(1).scores(f64::from(100 - cost), 100.0).json()["findings"];
        assert_eq!(
            json!([findings[0]["rule"], findings[0]["file"], findings[0]["line"]]),
            json!([rule, "my prog.c", line])
        );
    }
}

#[test]
fn a_macro_hides_nothing_and_comments_and_strings_trigger_nothing() {
    let with = |code: &str| {
        let source = SOLUTION.replace("#define UP 8", "#define UP 8\n#define JUMP go ## to");
        Project::empty()
            .with("boxman.c", source.replace(DECLARATION, &format!("{DECLARATION} {code}")))
            .markwell(&["check", "sokoban", "boxman.c"])
    };
    with("JUMP next; next: ;")
        .exits(1)
        .says(&[
            "no-goto",
            &format!("boxman.c:{}", line_of(DECLARATION) + 1),
            "JUMP next;",
            "Score: 95 / 100",
        ])
        .fits_80_columns();
    with("/* goto a[1]; exit(0); */ (void)\"continue; break; return\";").exits(0);
}
