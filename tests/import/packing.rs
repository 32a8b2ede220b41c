//! Archives and links.

use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use zip::write::SimpleFileOptions;

use super::{check, import, package};
use crate::support::project::Project;

fn with_links() -> Project {
    let project = package("", &["sample/a", "secret/one/b"]);
    for (target, link) in
        [("../../sample/a.in", "one/c.in"), ("../../sample/a.ans", "one/c.ans"), ("one", "two")]
    {
        symlink(target, project.path(&format!("p/data/secret/{link}"))).unwrap();
    }
    project
}

#[test]
fn links_inside_the_package_are_followed_in_a_folder_and_in_a_tar() {
    let (folder, packed) = (with_links(), with_links());
    import(&folder).exits(0);
    packed.command("tar").args(["czf", "p.tar.gz", "./p"]).assert().success();
    packed.markwell(&["import", "kattis", "p.tar.gz", "s"]).exits(0);
    for project in [folder, packed] {
        let verdicts = ["wrong-output", "passed", "wrong-output", "passed", "wrong-output"];
        check(&project, "tr a x").gives(&verdicts);
    }
}

#[test]
fn a_link_that_leads_outside_or_round_in_a_circle_is_refused() {
    for target in ["../../../private", "c.in", "..", "@/private"] {
        let project = package("", &["secret/a"]).with("private", "sesame");
        let target = target.replace("@/", project.path("").to_str().unwrap());
        symlink(target, project.path("p/data/secret/c.in")).unwrap();
        import(&project).exits(2).complains(&["data/secret/c.in is a link"]);
    }
}

fn zipped(files: &[(&str, &str)], links: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    for (name, target) in links {
        zip.add_symlink(*name, *target, SimpleFileOptions::default()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_may_come_from_any_system() {
    let files = [
        ("echo\\problem.yaml", "\u{feff}name: Echo\r\nlimits:\r\n  memory: 100\r\n"),
        ("echo/data/sample/a.in", "a\r\n"),
        ("echo/data/sample/a.ans", "a\r\n"),
        ("echo/data/secret/b.in", "../sample/a.in"),
        ("__MACOSX/echo/problem.yaml", ""),
    ];
    let links = [("echo/data/secret/b.ans", "../sample/a.ans")];
    let project = Project::empty().with("p", zipped(&files, &links));
    import(&project).exits(0).says(&["100 MiB"]);
    assert_eq!(check(&project, "cat").gives(&["passed", "passed"]).json()["suite"], "echo");
}

#[test]
fn an_archive_that_is_damaged_or_reaches_outside_is_refused() {
    let whole = zipped(&[("problem.yaml", ""), ("../escaped", "")], &[]);
    let several = zipped(&[("a/problem.yaml", ""), ("b/problem.yaml", "")], &[]);
    for (bytes, phrase) in [
        (&whole[..], "must stay inside"),
        (&whole[..40], "cannot read p"),
        (&several, "several problems"),
        (b"", "not a folder, a zip or a tar"),
    ] {
        let project = Project::empty().with("p", bytes);
        import(&project).exits(2).complains(&[phrase]);
        assert_eq!(project.contents().len(), 1);
    }
}
