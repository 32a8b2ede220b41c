//! Whatever a program prints stays text, and stays short.

use serde_json::json;

use super::*;

const MARKUP: [&str; 12] = [
    "]]></failure><b>&amp;",
    "::error::forged",
    "::stop-commands::x",
    "x ##[error]forged",
    "[[ATTACHMENT|/a.png]]",
    "````",
    "<img src=x> ![a](b)",
    "...",
    "---",
    "ok 99 - it's forged",
    "Bail out!",
    "%0A::notice::forged",
];

fn printing(statements: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ {statements} }}\n")
}

#[test]
fn stray_bytes_and_control_characters_are_shown_in_valid_reports() {
    let program = printing(r#"printf("\xff\x1b[31m%c]]>\f\xef\xbf\xbf\r!\n", 0);"#);
    let project = Project::with_suite("case = [{ name = 'a', stdout = 'a' }]").with("a.c", program);
    let all = reports(&project, "a.c", 1);
    every_service_says(&all, &[r"\xff\x1b[31m\0]]>\x0c\u{ffff}\r!"]);
    for format in SERVICES.into_iter().chain(OTHERS) {
        let report = raw(&project, format);
        assert!(report.contains("\\xff"), "{format}");
        assert!(!report.contains(|c: char| c.is_control() && c != '\n'), "{format}");
    }
}

#[test]
fn markup_and_commands_stay_text() {
    // Each line is the input of a case, and so also its output and its name.
    let case = |line: &&str| format!("[[case]]\nname = {line:?}\nstdin = {line:?}\nstdout = 'a'\n");
    let mut suite: String = MARKUP.iter().map(case).collect();
    let link = "a | *b* _c_ ~d~ www.example.com https://example.com me@example.com `e` \\";
    suite += &case(&link);
    let echo = printing("int c; while ((c = getchar()) != EOF) putchar(c);");
    let project = Project::with_suite(suite).with("a.c", echo);
    let mut command = markwell(&project);
    command.args(in_every_format("a.c")).arg("--verbose");
    run(command).exits(1);
    let all = parsed(&project);

    assert_eq!(all["text"], json!([]));
    assert_eq!(all["github"][0]["name"], "error");
    for command in all["github"].as_array().unwrap() {
        assert!(command["title"].is_string(), "{command}");
    }
    for format in SERVICES.into_iter().chain(["text", "json"]) {
        assert!(!raw(&project, format).contains("##[error"), "{format}");
    }
    assert!(!words(&all["junit"]).contains("[[ATTACHMENT|"));
    assert_eq!(all["junit"]["tests"][0]["name"], MARKUP[0]);
    assert_eq!(column(&all["tap"]["tests"], "status"), json!(vec!["not ok"; MARKUP.len() + 1]));
    assert_eq!(all["json"]["cases"][3]["name"], MARKUP[3]);
    let ours = "body code details h2 h3 p pre strong summary table tbody td th thead tr";
    for tag in all["markdown"]["tags"].as_array().unwrap() {
        assert!(ours.split(' ').any(|own| own == tag), "{tag}");
    }
    assert_eq!(all["markdown"]["rows"][6][0], MARKUP[6]);
    assert_eq!(all["markdown"]["rows"][MARKUP.len()][0], link);
}

#[track_caller]
fn assert_short_and_marked(project: &Project, most_bytes: usize) {
    for format in SERVICES.into_iter().chain(["json"]) {
        let report = raw(project, format);
        let most = if format == "markdown" { most_bytes.min(65_536) } else { most_bytes };
        assert!(report.len() < most, "{format} has {} bytes", report.len());
        assert!(report.contains(" cut") || report.contains("(cut"), "{format}: {report:.3000}");
    }
}

#[test]
fn floods_are_cut_with_a_mark() {
    let suite = "limits.output = '200KiB'\ncase = [{ name = 'a', stdout = 'a' }]";
    for program in [
        // A character of three bytes lies across the limit.
        printing(r#"for (;;) puts("棋棋");"#),
        printing(r#"for (;;) fputs("0\n", stderr);"#),
        printing(&(0..1000).map(|n| format!("x{n};\n")).collect::<String>()),
    ] {
        let project = Project::with_suite(suite).with("a.c", program);
        let all = reports(&project, "a.c", 1);
        assert_short_and_marked(&project, 20_000);
        assert!(!words(&all).contains("\\xe6"));
    }
}

#[test]
fn hundreds_of_failures_keep_their_rows_and_lose_their_explanations() {
    const CASES: usize = 250;
    let lines = |n: usize| format!("{n} {}\\n", "wide ".repeat(60)).repeat(12);
    let case = |n| {
        format!(
            "[[case]]\nname = 'case {n} {}'\nstdin = \"{}\"\nstdout = 'a'\n",
            "x".repeat(90),
            lines(n)
        )
    };
    let suite: String = (0..CASES).map(case).collect();
    let project = Project::with_suite(suite).with("a.c", printing(r#"puts("b");"#));
    let all = reports(&project, "a.c", 1);
    assert_short_and_marked(&project, 500_000);
    for format in ["junit", "tap", "gradescope", "classroom50"] {
        assert_eq!(all[format]["tests"].as_array().unwrap().len(), CASES, "{format}");
        assert!(words(&all[format]["tests"][CASES - 1]).contains("the report is full"), "{format}");
    }
}
