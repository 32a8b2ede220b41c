//! Changes by hand reach the right student, or stop the run.

use super::course::{course, scoring, utf16};
use crate::support::project::Project;

fn class() -> Project {
    course(&[
        ("doejane_11_901_main.sh", 50),
        ("doejane_12_902_main.sh", 50),
        ("libo_13_903_main.sh", 20),
        ("wucy_14_904_main.sh", 20),
    ])
}

const FLAGS: [&str; 2] = ["--adjustments", "a.csv"];

#[test]
fn adjustments_add_up_and_survive_a_regrade() {
    let rows = "Marked by hand\r\n\r\nSTUDENT\tPoints\tScore\tComment\r\n11\t-2,5\t\t\"Style:\r\nlong lines\"\r\n\
                doejane (11)\t+1\t\t\r\n\t\t\t\r\nBo Li\t-30\t\tCopied\r\n14\t\t75\tShown in person\r\n";
    let project = class().with("a.csv", utf16(rows));
    project.grade("class", &FLAGS).exits(0);
    let columns = ["student", "score", "adjustment"];
    assert_eq!(project.grades(&columns), ["11|48.5|-1.5", "12|50|0", "13|0|-20", "14|75|55"]);
    let page = project.read(&format!("out/{}", project.grades(&["page"])[0]));
    assert!(page.contains("Adjusted by -2.5: Style: long lines"));

    project.write("class/doejane_11_901_main.sh", scoring(100));
    project.grade("class", &FLAGS).exits(0);
    assert_eq!(project.scores()[0], "11|98.5");
}

#[test]
fn a_row_that_fits_nobody_or_two_people_stops_the_run() {
    let project = class();
    for (rows, complaint) in [
        ("student,points\nJane Doe,1", "line 2: Jane Doe could be doejane (11) or doejane (12)"),
        ("student,points\nlibbo,1", "no submission is by libbo (the nearest is libo)"),
        ("name,id,points\nBo Li,14,1", "the cells disagree"),
        ("name,id,points\nZed Quinn,14,1", "the cells disagree"),
        ("student,points\n,1", "names no student"),
        ("student,points\n13,ten", "\"ten\" is not a number"),
        ("student,points\n13,-2,5", "more cells than the header"),
        ("student,points,comment\n13,-2,5", "if that is a decimal"),
        ("student,points\n13,1\nlibo,1", "line 3: an earlier row says the same"),
        ("student,score\n13,1\n13,2", "also sets the score"),
        ("student,score\n13,-1", "cannot be negative"),
        ("student,pts,comment\n13,1,x", "no column called points or score"),
    ] {
        project.write("a.csv", rows);
        project.grade("class", &FLAGS).exits(2).complains(&[complaint]);
    }
    assert!(!project.path("out").exists());
}

#[test]
fn the_gradebook_supplies_more_names_and_shows_up_namesakes() {
    let book =
        "Student,ID,SIS Login ID,Section,Lab (1)\n\"Li, Bo\",13,bl1,,\n\"Li, Bo\",20,bl2,,\n";
    let project = class().with("book.csv", book).with("a.csv", "student,points\nBo Li,5\n");
    let flags = [&FLAGS[..], &["--gradebook", "book.csv"]].concat();
    project.grade("class", &flags).exits(2).complains(&["libo (13) or Li, Bo (20)"]);
    project.write("a.csv", "login,points\nBL1,5\nbl2,9\n");
    project.grade("class", &flags).exits(0).warns(&["line 3: bl2 is in the gradebook, but"]);
    assert_eq!(project.read("out/gradebook.csv"), book.replace("bl1,,", "bl1,,25"));
}
