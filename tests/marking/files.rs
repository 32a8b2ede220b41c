//! The marks files, as people and spreadsheets write them.

use super::*;

#[test]
fn a_bad_row_is_an_error_with_its_line_and_changes_nothing() {
    let project = class();
    grade(&project, &[]).exits(0);
    for (row, complaint) in [
        ("anna,style,,,,,", "no submission is by anna (the nearest is ann)"),
        ("<<<<<<< HEAD", "no submission is by <<<<<<< HEAD"),
        (",style,,,,,", "the row names no student"),
        ("ann,stlye,,,,,", "there is no criterion \"stlye\"; use style, design, flair"),
        ("ann,style,neat,,,,", "style has no item \"neat\"; use magic or mess"),
        ("ann,,magic,,,,", "an item needs its criterion"),
        ("ann,,,4,,,", "points need a criterion"),
        ("ann,style,magic,-2,,,", "give either an item or points, not both"),
        ("ann,style,,4,,,", "style comes to 9, but is out of 5; a deduction is negative"),
        ("ann,flair,,2.5,,,", "flair comes to 2.5, but is out of 2"),
        ("ann,style,,a lot,,,", "\"a lot\" is not a number of points"),
        ("ann,style,,-0,5,,", "the file is just a number"),
        ("ann,,,,main.sh,two,Hm", "\"two\" is not the number of a line"),
        ("ann,,,,main.sh,1,One, two", "the row has more cells than the header"),
        ("ann,,,,,,\"Open\nben,style,,,,,", "a quotation mark is never closed"),
        ("ann,(score),,,,,", "the points are missing"),
        ("ben,(score),,2,,,", "an earlier row also sets this student's score"),
    ] {
        mark(&project, "tia", &format!("ben,(score),,1,,,\n{row}\n"));
        let (before, complaint) = (project.contents(), format!("tia.csv, line 3: {complaint}"));
        grade(&project, &[]).exits(2).complains(&[&complaint]);
        project.markwell(&["mark", "out", "--status"]).exits(2).complains(&[&complaint]);
        assert!(before == project.contents());
    }
    project.write("out/marks/tia.csv", "student,criterion,point\nann,style,-1\n");
    grade(&project, &[])
        .exits(2)
        .complains(&["line 1: there is no column points; rename \"point\""]);
}

#[test]
fn a_file_counts_the_same_however_it_was_saved() {
    let project = class().with("out/marks/~$tia.csv", "junk").with("out/marks/new.csv", "");
    let text = "Lab 1\r\n\r\nName;Student;Criterion;Item;Points;File;Line;Comment;Notes\r\n\
                Tia;ANN ;Style;MAGIC;;main.sh;2,0;\"Très\r\nbien\";Private\r\nTia;ann;design;;\u{2212}0,5;;;;\r\n;;;;;;;;\r\n;ben;;;;;;;\r\n";
    let utf16 = Vec::from_iter(
        format!("\u{feff}{}", text.replace(';', "\t")).encode_utf16().flat_map(u16::to_le_bytes),
    );
    let western = encoding_rs::WINDOWS_1252.encode(&text.replace('\u{2212}', "-")).0.into_owned();
    for bytes in [text.into(), format!("\u{feff}{text}").into(), utf16, western] {
        project.write("out/marks/tia.CSV", bytes);
        let run = grade(&project, &[]);
        assert!(!run.exits(0).stderr.contains("warning"), "{run}");
        assert_eq!(grades(&project), ["16.5|graded", "|review", "|review"]);
        let page = project.read("out/students/ann.html");
        assert!(page.contains("Très\nbien") && !page.contains("Private"));
    }
}

#[test]
fn marks_that_would_not_count_are_pointed_out() {
    let project = class().with("out/marks/uli.xlsx", "PK");
    mark(&project, "tia", "ann,style,,,,,\n");
    assert_has(grade(&project, &[]).stderr, &["uli.xlsx is not read"]);
    assert_has(
        grade(&project, &["--marks=elsewhere"]).stderr,
        &["The marks in out/marks do not count"],
    );
    project.write("shared/uli.csv", format!("{HEADER}ben,style,,,,,\n"));
    grade(&project, &["--marks=shared"]).exits(0);
    assert_has(project.markwell(&["mark", "out", "--status"]).stderr, &["shared"]);
    assert_has(grade(&project, &[]).stderr, &["shared"]);
    project.write("out/marks/tia.CSV", "");
    grade(&project, &[]).exits(2).complains(&["is a second file of that marker"]);
    std::fs::remove_file(project.path("out/marks/tia.CSV")).unwrap();
    project.write("out/marks/tia.csv", "student,criterion,code\ngone,style,v0123456789\n");
    assert_has(
        grade(&project, &[]).exits(0).stderr.as_str(),
        &["tia.csv, line 2: no submission is by gone"],
    );
}

#[test]
fn a_merge_takes_the_shards_marks_and_replaces_none() {
    let project = class();
    for shard in ["1", "2"] {
        let flags = [format!("--shard={shard}/2"), format!("--out=shard{shard}")];
        project.markwell(&["grade", "suite.toml", "class", &flags[0], &flags[1]]).exits(0);
    }
    project.write("shard2/marks/uli.csv", format!("{HEADER}ben,style,magic,,main.sh,2,Look\n"));
    project.write("shard1/marks/vic.csv", format!("{HEADER}ann,(score),,1,,,\n"));
    project.write("shard2/marks/vic.csv", format!("{HEADER}ben,design,,,,,\n"));
    let merge = || project.markwell(&["merge", "shard1", "shard2", "--out=out"]);
    for _ in 0..2 {
        merge().exits(0);
        assert_eq!(grades(&project), ["1|graded", "11|graded", "|review"]);
    }
    assert_has(&feedback(&project)["ben.html"], &["Look", "$((n * n))"]);
    mark(&project, "uli", "ben,style,,,,,\n");
    merge().exits(2).complains(&["shard2/marks/uli.csv differs from out/marks/uli.csv"]);
    assert!(project.read("out/marks/uli.csv").ends_with("ben,style,,,,,\n"));
}

#[test]
fn a_folder_of_marks_inside_the_class_is_nobodys_work() {
    let project = class().with("class/marks/tia.csv", format!("{HEADER}ann,(score),,3,,,\n"));
    grade(&project, &["--marks=class/marks"]).exits(0);
    assert_eq!(grades(&project), ["3|graded", "|review", "|review"]);
}
