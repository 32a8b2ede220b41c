//! The marking page, worked by its keys.

use serde_json::json;

use super::browser::Tab;
use super::{MARKUP, MARKUP_SHOWN, program};
use crate::marking::{RIGHT, SQUARE, SUITE, Served, ZERO, assert_has, feedback, grade, grades};
use crate::support::project::Project;

fn open(served: &Served) -> Tab {
    let mut tab = Tab::visit(&served.address);
    tab.keys(&[]);
    tab
}

/// `count` is 2 for the second half of a double click.
fn click(tab: &mut Tab, selector: &str, count: u8) {
    let place = tab.value(&format!(
        "document.querySelector({}).getBoundingClientRect().toJSON()",
        json!(selector)
    ));
    let [x, y] = ["x", "y"].map(|axis| place[axis].as_f64().unwrap() + 8.0);
    for kind in ["mousePressed", "mouseReleased"] {
        tab.call(
            "Input.dispatchMouseEvent",
            json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}),
        );
    }
}

fn name(tab: &mut Tab) -> String {
    tab.texts("h1 bdi").remove(0)
}

#[test]
#[ignore = "needs Chromium"]
fn two_markers_take_a_class_from_grade_to_feedback_with_a_kill_between() {
    let project = Project::with_suite(SUITE);
    for (who, code) in [("Ann_1", RIGHT), ("Ben_2", SQUARE), ("Cat_3", ZERO), ("Dan_4", SQUARE)] {
        project.write(&format!("class/{who}_assignsubmission_file/main.sh"), code);
    }
    grade(&project, &[]).exits(0);

    let served = Served::start(&project, &["--as=tia", "--share=1/2"]);
    let mut tab = open(&served);
    assert_eq!(name(&mut tab), "Ann");
    // None of these waits for the one before it.
    tab.keys(&["j", "j", "1", "c", "Say why, and indent", "Enter", "Escape", "3", "2", "u", "d"]);
    assert_eq!(
        [name(&mut tab), tab.texts("#progress").remove(0)],
        ["Cat", "double · 1 of 2 marked"]
    );
    tab.keys(&["2"]);
    assert_eq!(tab.texts("#saved"), ["Saved"]);
    tab.assert_no_errors_and_only_requests_to(&served.address);
    drop(served);
    tab.keys(&["c", "Typed in vain", "Enter"]);
    assert_has(&tab.texts("#refusal")[0], &["Not saved for Cat: markwell has stopped"]);
    assert_has(
        tab.value("document.querySelector('#comment').value").as_str().unwrap(),
        &["Typed in vain"],
    );
    drop(tab);

    let served = Served::start(&project, &["--as=tia", "--share=1/2"]);
    let mut tab = open(&served);
    assert_eq!(name(&mut tab), "Cat");
    assert_has(tab.texts(".item[aria-pressed=true]").concat(), &["Indent it."]);
    tab.keys(&["d"]);
    assert_eq!(tab.texts("#saved"), ["Nobody else is left"]);
    drop(tab);

    let served = Served::start(&project, &["--as=uli", "--share=2/2"]);
    let mut tab = open(&served);
    assert_eq!(name(&mut tab), "Ben");
    assert_has(tab.texts("#failures").concat(), &["(hidden)", "1234"]);
    // Tia's comment is offered again. Then Ben and Dan, who share a cause, get part credit at once.
    tab.keys(&["j", "c", "why", "ArrowDown", "Enter", "a"]);
    assert_eq!(tab.texts("#members label span[dir]"), ["Ben", "Dan"]);
    tab.keys(&["Nearly", "Tab", "End", "ArrowUp", "Tab", "2,5", "Enter", "d", "d"]);
    // Uli also marks Ann, and disagrees. A score settles that.
    tab.keys(&["/", "ann", "Enter", "2"]);
    assert_has(&tab.texts("#attention")[0], &["disagree on style: tia gives 4 and uli gives 0.5"]);
    grade(&project, &[]).exits(0);
    assert_eq!(grades(&project)[0], "|review");
    tab.keys(&["2", "/", "cat", "Enter", "s", "3", "Enter"]);
    assert_eq!(tab.texts("#grade"), ["3 / 18"]);
    tab.assert_no_errors_and_only_requests_to(&served.address);

    grade(&project, &[]).exits(0).never_says(&["Left to mark"]);
    // Ann has 10 + 4 + 3 + 1.5, and Ben and Dan have 4 + 2.5 + 5 + 3.
    assert_eq!(grades(&project), ["18.5|graded", "14.5|graded", "3|graded", "14.5|graded"]);
    let files = feedback(&project);
    project.write("ann.html", &files["Ann_1_assignsubmission_file/feedback.html"]);
    assert_has(
        &files["Ben_2_assignsubmission_file/feedback.html"],
        &["Say why, and indent", "Nearly"],
    );
    drop(tab);
    let mut page = Tab::open(&project.path("ann.html"));
    assert_eq!(page.texts("#grade"), ["18.5 / 18"]);
    assert_has(&page.texts("[data-line='2'] + .remark")[0], &["Name your constants.", "-1"]);
    assert_eq!(page.texts("[data-line='2'] + .remark + .remark"), ["Say why, and indent"]);
    page.assert_no_requests_or_errors();
    page.assert_fits_a_phone();
}

#[test]
#[ignore = "needs Chromium"]
fn a_cause_is_marked_at_each_students_own_line_and_their_text_stays_text() {
    let suite = r#"case = [
        { name = "three", stdin = "3\n", stdout = "6" },
        { name = "four", stdin = "4\n", stdout = "10" },
        { name = "one", stdin = "1\n", stdout = "1" },
    ]"#;
    let body = "int n, sum = 0;\nscanf(\"%d\", &n);\nfor (int i = 1; i < n; i++)\n\tsum += i;\nprintf(\"%d\", sum);";
    let project = Project::with_suite(suite)
        .with(&format!("class/Ann {MARKUP}/main.c"), format!("// {MARKUP}\n{}", program(body)))
        .with("class/Sum Birch/main.c", format!("// By Sum Birch\n\n\n{}", program(body)))
        .with("class/Sum Birch/README", "sum birch wrote this");
    project.markwell(&["grade", "suite.toml", "class", "--out=out"]).exits(0);
    let served = Served::start(&project, &["--as=tia"]);
    let mut tab = open(&served);
    assert_eq!(name(&mut tab), format!("Ann {MARKUP_SHOWN}"));
    assert_eq!(tab.texts(".line i"), [format!("// {MARKUP_SHOWN}")]);
    assert_eq!(tab.texts(".line.suspected"), ["for (int i = 1; i < n; i++)"]);
    assert_has(&tab.texts("#failures ins")[0], &["i <= n"]);
    tab.keys(&["a"]);
    assert_eq!(tab.texts("#members .lines bdi"), ["main.c:6", "main.c:8"]);
    tab.keys(&[MARKUP, "Enter"]);
    assert_eq!(project.columns("out/marks/tia.csv", &["file", "line"]), ["main.c|6", "main.c|8"]);
    assert_eq!(tab.texts(".suspected + .remark p"), [MARKUP_SHOWN]);

    // A click on a line opens a comment there, and the mark can then be edited and removed.
    click(&mut tab, "[data-line='3']", 1);
    tab.keys(&["Void", "Enter"]);
    tab.keys(&["e", "!", "Enter", "g", "x"]);
    assert_eq!(
        project.columns("out/marks/tia.csv", &["line", "comment"]),
        [format!("8|{MARKUP}"), "3|Void!".into()]
    );

    tab.keys(&["ArrowRight", "h"]);
    let shown = tab.texts("body").concat();
    assert!(!shown.to_lowercase().contains("birch") && shown.contains("\tsum += i;"), "{shown}");
    assert_eq!(tab.value("document.title"), "project: marking");
    tab.assert_no_errors_and_only_requests_to(&served.address);
}

#[test]
#[ignore = "needs Chromium"]
fn a_double_click_marks_one_student_and_a_failure_stays_in_view() {
    let project = Project::with_suite(SUITE)
        .with("class/ann/main.sh", RIGHT)
        .with("class/ben/main.sh", RIGHT)
        .with("class/cat/main.sh", RIGHT)
        .with("class/zoë/main.sh", SQUARE);
    grade(&project, &[]).exits(0);
    let served = Served::start(&project, &["--as=tia", "--criterion=design"]);
    let mut tab = open(&served);
    for count in 1..=2 {
        click(&mut tab, "[data-do=done]", count);
        tab.keys(&[]);
    }
    assert_eq!(project.columns("out/marks/tia.csv", &["student", "criterion"]), ["ann|design"]);

    project.write("out/marks/.~lock.tia.csv#", "");
    tab.keys(&["1"]);
    tab.keys(&["ArrowRight"]);
    assert_eq!(name(&mut tab), "cat");
    assert_has(&tab.texts("#trouble")[0], &["Not saved for ben"]);
    std::fs::remove_file(project.path("out/marks/.~lock.tia.csv#")).unwrap();
    tab.keys(&["1"]);
    assert_eq!(tab.texts("#trouble"), [""; 0]);

    // A search that finds nobody takes no key for a mark.
    tab.keys(&["/"]);
    tab.keys(&["nobody", "Enter", "2", "Escape", "ZOE", "Enter"]);
    assert_eq!(name(&mut tab), "zoë");
    // A click on a line and then on an item pins it there, and its key shows it at a second line.
    click(&mut tab, "[data-line='1']", 1);
    click(&mut tab, ".item", 1);
    tab.keys(&["j", "1", "p", "3", "Enter"]);
    tab.keys(&["p", "2", "Enter"]);
    let rows =
        project.columns("out/marks/tia.csv", &["student", "item", "points", "line", "comment"]);
    assert_eq!(
        rows[1..],
        ["cat|magic|||", "zoë|magic||1|", "zoë|||2|Name your constants.", "zoë||2||"]
    );
}
