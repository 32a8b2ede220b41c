//! A class's `index.html`, and the pages that it links to.

use std::fs;

use serde_json::json;

use super::browser::Tab;
use super::{MARKUP, MARKUP_SHOWN, printing, program};
use crate::support::project::Project;

const SUITE: &str = "name = 'sums'
[[case]]\nname = 'small'\nstdin = '1 2'\nstdout = '3'\npoints = 9
[[case]]\nname = 'negative'\nstdin = '-1 -2'\nstdout = '-3'\npoints = 1
[[case]]\nname = 'large'\nstdin = '3000000000 1'\nstdout = '3000000001'\npoints = 90\nhidden = true";
const NAMES: &str = "#roster tbody a";
const GRADES: &str = "#roster tbody td:nth-of-type(1)";

fn adding(sum: &str) -> String {
    program(&format!("long long a, b; scanf(\"%lld %lld\", &a, &b); printf(\"%lld\", {sum});"))
}

fn grade(project: &Project) {
    project.markwell(&["grade", "suite.toml", "class", "--out", "out"]).exits(0);
}

/// Zoë has 100, Ben and Cy 10, the one with a hostile name 9, and Di, who sent no code, 0.
fn graded_class() -> Project {
    let project = Project::with_suite(SUITE)
        .with("class/Zoë/main.c", adding("a + b"))
        .with("class/Ben/main.c", adding("(long long)(int)(a + b)"))
        .with("class/Cy/main.c", adding("(long long)(int)(b + a)"))
        .with("class/Di/essay.pdf", "%PDF-1.7")
        .with(&format!("class/{MARKUP}/main.c"), printing("3"));
    grade(&project);
    project
}

fn sorted_by(tab: &mut Tab, column: &str, shown: &str) -> Vec<String> {
    tab.activate(&format!("[data-sort={column}]"));
    tab.texts(shown)
}

#[test]
#[ignore = "needs Chromium"]
fn a_small_class_can_be_read_sorted_searched_and_followed_by_keyboard() {
    let project = graded_class();
    let mut tab = Tab::open(&project.path("out/index.html"));
    assert_eq!(tab.texts(".tiles b"), ["5", "1", "10", "25.8", "1"]);
    assert_eq!(tab.texts("h2")[0], "Before you upload the grades");
    assert_eq!(tab.texts("#attention a"), ["Di"]);
    assert_eq!(tab.texts("#causes li:first-child a"), ["Ben", "Cy"]);
    assert_eq!(tab.texts("#hardest button"), ["large", "negative"]);

    assert_eq!(sorted_by(&mut tab, "grade", GRADES), ["0", "9", "10", "10", "100"]);
    assert_eq!(sorted_by(&mut tab, "grade", GRADES), ["100", "10", "10", "9", "0"]);
    assert_eq!(sorted_by(&mut tab, "notes", NAMES)[0], "Di");
    assert_eq!(sorted_by(&mut tab, "name", NAMES), [MARKUP_SHOWN, "Ben", "Cy", "Di", "Zoë"]);
    tab.type_into("#search", "ZOE");
    assert_eq!(tab.texts(NAMES), ["Zoë"]);
    assert_eq!(tab.texts("#count"), ["1 of 5 students"]);
    tab.activate("#hardest button");
    assert_eq!(tab.texts(NAMES), [MARKUP_SHOWN, "Ben", "Cy"]);
    tab.activate(".histogram button:nth-child(2)");
    assert_eq!(tab.texts(NAMES), ["Ben", "Cy"]);
    tab.activate("#choice");
    assert_eq!(tab.texts(NAMES).len(), 5);

    tab.focus("canvas");
    ["ArrowDown", "End"].into_iter().for_each(|key| tab.press(key));
    assert_eq!(
        tab.texts("#map-reading"),
        ["\u{2068}Ben\u{2069} (10), “large (hidden)”: wrong answer"]
    );
    let corner =
        "[...document.querySelector('canvas').getContext('2d').getImageData(1, 1, 1, 1).data]";
    let light = tab.value(corner);
    assert_eq!(light[3], 255, "the map is painted");
    tab.prefer("dark");
    assert!(tab.value(corner)[0].as_u64() < light[0].as_u64(), "the map is painted again, darker");
    tab.assert_fits_a_phone();
    tab.assert_no_requests_or_errors();

    tab.loading(|tab| tab.activate(NAMES));
    assert_eq!(tab.texts("h1"), [MARKUP_SHOWN]);
    assert_eq!(tab.texts("#grade"), ["9 / 100"]);
    assert_eq!(tab.value("document.querySelectorAll('[href]:not([href^=\"#\"])').length"), 0);
    let text = tab.value("document.body.textContent").to_string();
    assert!(["Zoë", "Ben", "3000000"].iter().all(|secret| !text.contains(secret)), "{text}");
    tab.assert_fits_a_phone();
    tab.assert_no_requests_or_errors();
}

#[test]
#[ignore = "needs Chromium"]
fn a_regrade_shows_whose_grade_moved() {
    let project = graded_class();
    project.write("class/Cy/main.c", adding("b + a"));
    grade(&project);
    let mut tab = Tab::open(&project.path("out/index.html"));
    assert_eq!(tab.texts("#moved li > *"), ["Cy", "10 → 100"]);
}

/// Grading 3,000 would take too long, so a graded class's rows are repeated.
#[test]
#[ignore = "needs Chromium"]
fn a_large_class_is_shown_a_part_at_a_time_and_printed_whole() {
    let project = graded_class();
    let page = project.read("out/index.html");
    let rows = page.split_once("<tbody>").unwrap().1.split_once("</tbody>").unwrap().0;
    fs::write(project.path("out/large.html"), page.replace(rows, &rows.repeat(600))).unwrap();
    let mut tab = Tab::open(&project.path("out/large.html"));
    assert_eq!(sorted_by(&mut tab, "grade", GRADES), ["0"; 50]);
    tab.activate("#more");
    assert_eq!(tab.texts(NAMES).len(), 300);
    tab.type_into("#search", "zoë");
    assert_eq!(tab.texts("#count"), ["600 of 3000 students"]);
    tab.activate("canvas");
    assert_eq!(tab.texts(GRADES), ["100"; 20]);

    tab.activate("#choice");
    tab.value("addEventListener('beforeprint', () => { window.printed = roster.rows.length })");
    tab.type_into("#search", "ben");
    tab.call("Page.printToPDF", json!({"pageRanges": "1"}));
    assert_eq!(tab.value("printed"), 1 + 600);
    tab.assert_no_requests_or_errors();
}

#[test]
#[ignore = "needs Chromium"]
fn the_security_policy_stops_markup_that_got_in() {
    let project = graded_class();
    let intruder = "<main><script>window.ran = 1</script><img src=x onerror='window.ran = 2'>\
                    <style>h1 { display: none }</style>";
    for page in ["out/index.html", "out/students/Ben.html"] {
        project.write(page, project.read(page).replace("<main>", intruder));
        let mut tab = Tab::open(&project.path(page));
        assert_eq!(tab.value("[document.images.length, window.ran ?? 0]"), json!([1, 0]));
        assert_eq!(tab.texts("h1").len(), 1);
    }
}
