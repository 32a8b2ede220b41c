//! What `markwell mark` answers, and to whom.

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};

use super::*;

/// The host and the path of the address.
fn parts(served: &Served) -> (&str, &str) {
    let rest = served.address.strip_prefix("http://").unwrap();
    rest.split_at(rest.find('/').unwrap())
}

/// The status and the body.
fn send(served: &Served, head: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(parts(served).0).unwrap();
    let request =
        format!("{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    stream.write_all(request.as_bytes()).unwrap();
    let answer = std::io::read_to_string(stream).unwrap();
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
}

fn ask(served: &Served, request: Value) -> (u16, String) {
    let (host, path) = parts(served);
    send(
        served,
        &format!("POST {path} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}"),
        &request.to_string(),
    )
}

#[track_caller]
fn answer(served: &Served, request: Value) -> Value {
    let (status, body) = ask(served, request);
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

pub fn roster(served: &Served) -> Value {
    answer(served, json!({"ask": "roster", "blind": false}))
}

fn student(served: &Served, at: usize) -> Value {
    answer(
        served,
        json!({"ask": "student", "go": "here", "from": roster(served)[at]["id"], "blind": false}),
    )
}

fn adding(served: &Served, at: usize, mark: Value) -> Value {
    json!({"ask": "edit", "edits": [{"student": roster(served)[at]["id"], "add": [mark]}]})
}

#[test]
fn only_the_markers_own_page_gets_in() {
    let project = class();
    grade(&project, &[]).exits(0);
    let (served, other) =
        (Served::start(&project, &["--as=tia"]), Served::start(&project, &["--as=uli"]));
    let ((host, path), edit) =
        (parts(&served), adding(&served, 0, json!({"comment": "Hi"})).to_string());
    assert!(host.starts_with("127.0.0.1:"));
    assert_eq!(send(&served, &format!("GET {path} HTTP/1.1\r\nHost: {host}"), "").0, 200);
    let port = host.split_once(':').unwrap().1;
    for (start, host, origin) in [
        ("GET /".to_owned(), host.to_owned(), String::new()),
        (format!("GET {}", parts(&other).1), host.to_owned(), String::new()),
        (format!("GET {path}../grades.csv"), host.to_owned(), String::new()),
        (format!("GET {path}"), format!("site.example:{port}"), String::new()),
        (
            format!("POST {path}"),
            format!("site.example:{port}"),
            format!("http://site.example:{port}"),
        ),
        (format!("POST {path}"), host.to_owned(), "http://site.example".to_owned()),
        (format!("POST {path}"), host.to_owned(), "null".to_owned()),
        (format!("POST {path}"), host.to_owned(), String::new()),
        ("POST /".to_owned(), host.to_owned(), format!("http://{host}")),
    ] {
        let origin = if origin.is_empty() { origin } else { format!("\r\nOrigin: {origin}") };
        let body = if start.starts_with("POST") { &edit } else { "" };
        let (status, said) =
            send(&served, &format!("{start} HTTP/1.1\r\nHost: {host}{origin}"), body);
        assert!(status == 403 && !said.contains(path), "{start} {host} {origin}");
    }
    assert!(!project.path("out/marks/tia.csv").exists());
    project
        .markwell(&["mark", "out", "--as=tia", "--port", port])
        .exits(2)
        .complains(&["Choose another --port"]);
    project
        .markwell(&["mark", "out", "--as=../tia"])
        .exits(2)
        .complains(&["use letters and digits"]);
    project.markwell(&["mark", "class", "--as=tia"]).exits(2).complains(&["was not written by"]);
}

#[test]
fn two_servers_for_one_marker_lose_none_of_each_others_marks() {
    let project = class();
    grade(&project, &[]).exits(0);
    std::thread::scope(|scope| {
        for name in ["tia", "Tia"] {
            let served = Served::start(&project, &["--as", name]);
            scope.spawn(move || {
                for number in 0..20 {
                    answer(
                        &served,
                        adding(&served, 0, json!({"comment": format!("{name} {number}")})),
                    );
                    answer(
                        &served,
                        adding(&served, 1, json!({"criterion": "style", "item": "magic"})),
                    );
                }
            });
        }
    });
    let files = Vec::from_iter(
        std::fs::read_dir(project.path("out/marks")).unwrap().map(|it| it.unwrap().path()),
    );
    assert_eq!(files.len(), 1);
    assert_eq!(project.columns(files[0].to_str().unwrap(), &["comment"]).len(), 41);
}

#[test]
fn the_page_keeps_what_a_spreadsheet_saved_and_writes_no_formula() {
    let project = class().with("class/=1+1/main.sh", RIGHT);
    grade(&project, &[]).exits(0);
    let served = Served::start(&project, &["--as=tia"]);
    let saved = "Lab 1\r\nNotes;Student;Criterion;Points\r\nTrès tôt;ann;design;-0,5\r\n";
    project.write("out/marks/tia.csv", encoding_rs::WINDOWS_1252.encode(saved).0);
    let comment = "=SUM(A1);@x\n'-' is a \"wall\" 棋";
    let new = json!({"criterion": "style", "points": -1.125, "comment": comment, "code": student(&served, 0)["code"]});
    let undo = answer(&served, adding(&served, 0, new));
    let text = project.read("out/marks/tia.csv");
    assert_has(
        &text,
        &[
            "\u{feff}Lab 1\r\nNotes;Student;",
            "Très tôt;ann;design;-0,5;",
            ";'=1+1;style;-1,1250;",
            "'=SUM(A1);'@x\n''-'",
        ],
    );
    let own = &student(&served, 0)["own"][0];
    assert_eq!((&own["comment"], &own["points"]), (&json!(comment), &json!(-1.125)));

    answer(&served, json!({"ask": "edit", "edits": undo}));
    assert_eq!(student(&served, 0)["own"], json!([]));
    assert_eq!(student(&served, 1)["own"][0]["points"], -0.5);
}

#[test]
fn what_cannot_be_saved_is_refused_and_leaves_the_file_alone() {
    let project = class();
    grade(&project, &[]).exits(0);
    let served = Served::start(&project, &["--as=tia"]);
    let refused = |mark: Value, why: &str| {
        let before = project.contents();
        let (status, said) = ask(&served, adding(&served, 0, mark));
        assert!(status == 400 && said.contains(why) && before == project.contents(), "{said}");
    };
    refused(json!({"criterion": "style", "points": 1}), "style comes to 6, but is out of 5");
    refused(json!({"criterion": "gone"}), "there is no criterion");
    mark(&project, "tia", "ann,stlye,,,,,\n");
    refused(json!({"comment": "Hi"}), "tia.csv has an error");
    assert_has(
        student(&served, 0)["html"].as_str().unwrap(),
        &["tia.csv, line 2: there is no criterion"],
    );
    mark(&project, "tia", "");
    project.write("out/marks/.~lock.tia.csv#", "");
    refused(json!({"comment": "Hi"}), "is open in a spreadsheet");
}

#[test]
fn a_regrade_runs_beside_the_page_and_a_mark_on_the_old_code_says_so() {
    let project = class();
    grade(&project, &[]).exits(0);
    let served = Served::start(&project, &["--as=tia"]);
    let edit = adding(
        &served,
        1,
        json!({"criterion": "style", "item": "magic", "code": student(&served, 1)["code"]}),
    );
    project.write("class/ben/main.sh", RIGHT);
    project.write("class/abe/main.sh", ZERO);
    grade(&project, &[]).exits(0);
    answer(&served, edit);
    assert_eq!(project.columns("out/marks/tia.csv", &["student", "item"]), ["ben|magic"]);
    let shown = student(&served, 2);
    assert_has(
        shown["html"].as_str().unwrap(),
        &["scored 10 / 10", "The code has changed since tia marked it."],
    );
}

#[test]
fn a_store_of_the_first_format_can_be_marked() {
    let project = Project::empty();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/class/format-1/largest/whole");
    Run::of(project.command("cp").args(["-r", stored, "out"])).exits(0);
    let served = Served::start(&project, &["--as=tia"]);
    answer(&served, adding(&served, 0, json!({"criterion": "(score)", "points": 1.5})));
    assert_eq!(roster(&served)[0]["grade"], 1.5);
    assert_has(student(&served, 0)["html"].as_str().unwrap(), &["The score was set to 1.5."]);
}

#[test]
fn an_edit_changes_only_its_own_row_and_no_comment_is_dropped() {
    let project = class().with(
        "out/marks/tia.csv",
        "student,criterion,item,why\nann,style,magic,first\nann,style,magic,second\n",
    );
    grade(&project, &[]).exits(0);
    let served = Served::start(&project, &["--as=tia"]);
    let (id, old) = (&roster(&served)[0]["id"], json!({"criterion": "style", "item": "magic"}));
    let new = |comment: &str| json!({"criterion": "style", "item": "magic", "comment": comment});
    answer(
        &served,
        json!({"ask": "edit", "edits": [{"student": id, "remove": [old], "add": [new("Here")]}]}),
    );
    answer(&served, adding(&served, 0, new("And here")));
    let rows = || project.columns("out/marks/tia.csv", &["item", "why", "comment"]);
    assert_eq!(rows(), ["magic|first|Here", "magic|second|", "||And here"]);
    let undo = answer(&served, json!({"ask": "edit", "edits": [{"student": id, "remove": [old]}]}));
    answer(&served, json!({"ask": "edit", "edits": undo}));
    assert_eq!(rows(), ["magic|first|Here", "||And here", "magic||"]);
    for points in [5, 2] {
        answer(
            &served,
            adding(
                &served,
                1,
                json!({"criterion": "(part credit)", "points": points, "comment": "Nearly"}),
            ),
        );
    }
    assert_eq!(project.columns("out/marks/tia.csv", &["points"])[3..], ["2"]);
}
