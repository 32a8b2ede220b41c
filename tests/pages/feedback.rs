//! One submission's page.

use super::browser::Tab;
use super::{MARKUP, MARKUP_SHOWN, printing, program};
use crate::support::project::Project;

fn checked(project: &Project, suite: &str, source: &str, exit: i32) -> Tab {
    project.write("main.c", source);
    let arguments = ["check", suite, "main.c", "--format", "html", "--output", "page.html"];
    project.markwell(&arguments).exits(exit);
    Tab::open(&project.path("page.html"))
}

fn one_case(expected: &str) -> Project {
    Project::with_suite("[[case]]\nname = 'it'\nstdout_file = 'it.out'").with("it.out", expected)
}

#[test]
#[ignore = "needs Chromium"]
fn a_board_is_drawn_with_its_wrong_squares_marked() {
    let project = one_case("Moved.\n#####\n#@-.#\n#---#\n#####\n");
    let mut tab =
        checked(&project, "suite.toml", &printing("Moved!\n#####\n#--.#\n#-@-#\n#####\n"), 1);
    assert_eq!(tab.texts(".diff mark"), [".", "!"]);
    assert_eq!(tab.texts(".board td").len(), 2 * 20);
    assert_eq!(tab.texts(".board .wanted"), ["@", "-"]);
    assert_eq!(tab.texts(".board .wrong"), ["-", "@"]);
    tab.assert_fits_a_phone();
    tab.assert_no_requests_or_errors();
}

#[test]
#[ignore = "needs Chromium"]
fn a_board_whose_squares_all_differ_is_still_one_board() {
    let project = one_case("  A B C D\n3 k . - .\n2 . - . -\n1 - . - K\n");
    let mut tab = checked(
        &project,
        "suite.toml",
        &printing("  A B C D\n3 k . - .\n2 - . - .\n1 - . - K\n"),
        1,
    );
    assert_eq!(tab.texts(".board .wrong"), ["-", ".", "-", "."]);
    assert_eq!(tab.texts(".board td").len(), 2 * 12);
}

#[test]
#[ignore = "needs Chromium"]
fn differences_that_a_browser_or_a_board_would_hide_can_be_seen() {
    let project = one_case("a b\npace\nxy\n# . #\n. . .\n# . #\n");
    let printed = "a  b\np\u{430}ce\nx\u{200b}y\n# . #\n.  . .\n# . #\n";
    let mut tab = checked(&project, "suite.toml", &printing(printed), 1);
    assert_eq!(tab.texts(".changed .expected code"), ["a b", "pace", "xy", ". . ."]);
    let yours = ["a ·b", r"p\u{0430}ce", r"x\u{200b}y", ". ·. ."];
    assert_eq!(tab.texts(".changed .yours code"), yours);
    assert_eq!(tab.texts(".board"), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn what_a_student_prints_or_writes_stays_text() {
    let project = one_case("hello\n");
    let mut tab = checked(&project, "suite.toml", &printing(&format!("{MARKUP}\n")), 1);
    assert_eq!(tab.texts(".changed .yours code"), [MARKUP_SHOWN.replace(' ', "·")]);
    tab.assert_no_requests_or_errors();
    drop(tab);

    let mut tab = checked(&project, "suite.toml", &program(&format!("</pre>{MARKUP}")), 1);
    assert_eq!(tab.texts("#start h3"), ["Your program does not compile."]);
    assert!(tab.texts("#start pre")[0].contains("</pre><img src=x"));
    assert_eq!(tab.value("document.querySelectorAll('img, script').length"), 0);
    tab.assert_fits_a_phone();
    tab.assert_no_requests_or_errors();
}

#[test]
#[ignore = "needs Chromium"]
fn a_hidden_case_shows_only_its_name_verdict_and_score() {
    let project = Project::with_suite(
        "[[case]]\nname = 'open'\nstdin = 'one'\nstdout = 'one'\n\
         [[case]]\nname = 'closed'\nstdin = 'quince'\nstdout = 'medlar'\nhidden = true\npoints = 2",
    );
    let echo = program("int c; while ((c = getchar()) != EOF) putchar(c);");
    let mut tab = checked(&project, "suite.toml", &echo, 1);
    let rows = ["open\tpassed\t1 / 1", "closed hidden\twrong-output\t0 / 2"];
    assert_eq!(tab.texts(".cases tr"), rows);
    let page = project.read("page.html");
    assert!(!page.contains("quince") && !page.contains("medlar"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_graders_failure_is_not_shown_as_a_zero() {
    let project = Project::with_suite("[[case]]\nname = 'it'\nstdout = 'a'\nchecker = 'checker.c'")
        .with("checker.c", program("return 7;"));
    let mut tab = checked(&project, "suite.toml", &printing("a"), 3);
    assert_eq!(tab.texts("#grade"), ["None yet"]);
    assert_eq!(tab.texts(".cases tr"), ["it\tgrader-error\tno score"]);
    assert!(!tab.texts("body")[0].contains("0 / 1"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_sokoban_page_leads_with_the_named_mistake_and_the_smallest_game() {
    let right = include_str!("../../examples/sokoban/correct.c");
    let source = right.replace("IS_WALL(box_row", "IS_OUTER_WALL(box_row");
    let source = source.replacen("return 0;", "goto end; end: return 0;", 1);
    let project = Project::empty();
    let mut tab = checked(&project, "sokoban", &source, 1);
    assert_eq!(tab.texts("h2")[0], "Start here");
    assert!(tab.texts(".diagnosis h3")[0].starts_with("Your program behaves as if"));
    assert_eq!(tab.texts("#smallest figcaption"), ["before", "expected", "yours"]);
    assert!(tab.texts("#smallest .wrong").contains(&"B".to_owned()));
    assert!(tab.texts("#rules pre")[0].contains("goto end;"));

    assert_eq!(tab.texts("#failure-1 .command"), [""; 0]);
    tab.activate("#failure-1 summary");
    assert!(
        tab.texts("#failure-1 .command")[0].starts_with("markwell check sokoban main.c --case")
    );
    tab.assert_fits_a_phone();
    tab.assert_no_requests_or_errors();
}
