//! What `check` makes of an archive.

use std::os::unix::fs::symlink;

use super::course::{SUITE, scoring};
use crate::support::project::Project;

fn packed(script: &str) -> Project {
    Project::with_suite(SUITE).pack(script)
}

#[test]
fn every_usual_archive_is_graded_whatever_it_is_called() {
    let project = packed(
        r#"
work = {"main.sh": RIGHT}
save("a.zip", zipped(work))
save("stored.ZIP", zipped(work, zipfile.ZIP_STORED))
save("deflate64.zip", patched(zipped(work), 8, b"\x09"))
save("a.tar", tarred(work, "w"))
save("a.tar.gz", tarred({"./main.sh": RIGHT}))
save("tar in truth.zip", tarred(work))
save("bare", zipped(work))
save("windows.zip", zipped({"hw\\main.sh": RIGHT}))
save("careless.zip", zipped({"../hw/main.sh": RIGHT}))
save("cp437.zip", zipped({"Jos?/main.sh": RIGHT}).replace(b"Jos?", b"Jos\x82"))
import gzip
save("main.sh.gz", gzip.compress(RIGHT))
"#,
    );
    for name in [
        "a.zip",
        "stored.ZIP",
        "deflate64.zip",
        "a.tar",
        "a.tar.gz",
        "tar in truth.zip",
        "bare",
        "windows.zip",
        "careless.zip",
        "main.sh.gz",
    ] {
        project.check(name).exits(0).says(&[&format!("{name} was unpacked")]);
    }
    project.check("cp437.zip").exits(0).says(&["José/"]);
}

#[test]
fn every_repair_of_a_nested_archive_is_recorded() {
    let project = packed(
        r#"
inner = tarred({"作业/final/main.sh": RIGHT, "作业/final/Old.class": b""})
save("hw.zip", zipped({"hw/code.tgz": inner, "hw/report.pdf": b"%PDF", "__MACOSX/hw/._code.tgz": b"x"}))
"#,
    );
    project.check("hw.zip").exits(0).says(&[
        "hw.zip was unpacked",
        "hw/code.tgz was unpacked",
        "out of the folder hw/作业/final/",
        "Old.class and __MACOSX",
    ]);
}

#[test]
fn an_archive_that_cannot_be_opened_gets_its_reason_and_what_to_do() {
    let project = packed(
        r#"
work = {"main.sh": RIGHT}
save("cut.zip", zipped(work)[:60])
save("cut.tgz", tarred(work)[:60])
save("cut.tar", tarred(work, "w")[:520])
save("flipped.zip", zipped(work, zipfile.ZIP_STORED).replace(b"yes", b"yet"))
save("flipped.tgz", tarred(work)[:-8] + bytes(8))
save("locked.zip", patched(zipped(work), 6, b"\x01"))
save("lzma.zip", zipped(work, zipfile.ZIP_LZMA))
save("empty.zip", b"")
save("renamed.zip", b"Rar!\x1a\x07\x01\x00")
save("a.7z", b"7z\xbc\xaf\x27\x1c")
save("a.tar.xz", tarred(work, "w:xz"))
"#,
    );
    for (name, reason) in [
        ("cut.zip", "damaged"),
        ("cut.tgz", "damaged"),
        ("cut.tar", "damaged"),
        ("flipped.zip", "damaged"),
        ("flipped.tgz", "damaged"),
        ("locked.zip", "password"),
        ("lzma.zip", "rare method"),
        ("empty.zip", "is empty"),
        ("renamed.zip", "RAR"),
        ("a.7z", "7z format"),
        ("a.tar.xz", "xz format"),
    ] {
        let run = project.check_json(name);
        // A sound archive may hold a right program.
        let verdict =
            if ["damaged", "is empty"].contains(&reason) { "build-failed" } else { "skipped" };
        run.exits(1).gives(&[verdict; 3]).says(&[reason, "again as a plain .zip"]);
    }
}

#[test]
fn an_archive_beyond_the_limits_is_refused() {
    let project = packed(
        r#"
nested = RIGHT
for depth, name in enumerate(["main.sh"] + ["in.zip"] * 4):
    nested = zipped({name: nested})
    save(f"{depth + 1}.zip", nested)
save("many.zip", zipped({str(n): b"" for n in range(10_001)}, zipfile.ZIP_STORED))
save("deep.zip", zipped({"d/" * 40 + "main.sh": RIGHT}))
zeros = zipped({"zeros": bytes(30 << 20)})
save("large.zip", zipped({f"{n}.zip": zeros for n in range(5)}))
save("liar.zip", patched(zipped({"main.sh": RIGHT + bytes(33 << 20)}), 22, b"\x10\0\0\0"))
import gzip
header = tarfile.TarInfo(".git/pack")
header.size = 200 << 20
save("large.tgz", gzip.compress(header.tobuf()) + gzip.compress(bytes(1 << 20)) * 200)
"#,
    );
    project.check("4.zip").exits(0);
    for (name, limit) in [
        ("5.zip", "4 archives inside one another"),
        ("many.zip", "10000 files"),
        ("deep.zip", "40 levels"),
        ("large.zip", "128 MiB"),
        ("large.tgz", "128 MiB"),
    ] {
        project.check(name).exits(1).says(&[limit]);
    }
    project.check_json("liar.zip").exits(1).gives(&["build-failed"; 3]);
}

#[test]
fn odd_members_neither_leave_the_archive_nor_stop_the_grading() {
    let project = packed(
        r#"
save("odd.tgz", tarred({
    "main.sh": RIGHT, "../main.sh": WRONG, "data": b"", "data/x": b"", "x" * 300: b"",
    "pipe": (tarfile.FIFOTYPE, ""),
}))
"#,
    );
    let before = project.contents();
    project.check("odd.tgz").exits(0).says(&[
        "leads outside the archive",
        "a folder has the same name",
        "at most 255 bytes",
        "not an ordinary file",
    ]);
    assert_eq!(project.contents(), before);
}

#[test]
fn an_archive_beside_the_program_is_left_packed() {
    let project = packed(r#"save("work/old.zip", zipped({"main.sh": WRONG}))"#);
    project.write("work/main.sh", scoring(100));
    project.check("work").exits(0).says(&["old.zip was not unpacked"]);

    let project = packed(r#"save("work/code.zip", zipped({"main.sh": RIGHT}))"#);
    project.with("work/plot.py", "").check("work").exits(0).says(&["code.zip was unpacked"]);
}

#[test]
fn links_are_skipped_with_a_note_and_the_class_goes_on() {
    let suite = "run = 'sh main.sh'\n[[case]]\nname = 'a'\nstdout_file = 'secret'\nhidden = true";
    let project = Project::with_suite(suite)
        .with("secret", "42\n")
        .with("class/ada/main.sh", "echo 42")
        .pack(
            r#"
secret, cheat = str(pathlib.Path("secret").resolve()), b"cat answer"
link = zipfile.ZipInfo("answer")
link.external_attr = 0o120777 << 16
save("class/zip.zip", zipped({"main.sh": cheat, link: secret}))
save("class/soft.tgz", tarred({"main.sh": cheat, "answer": (tarfile.SYMTYPE, secret)}))
save("class/hard.tgz", tarred({"main.sh": cheat, "answer": (tarfile.LNKTYPE, secret)}))
save("class/folder/main.sh", cheat)
"#,
        );
    symlink(project.path("secret"), project.path("class/folder/answer")).unwrap();
    symlink("missing", project.path("class/folder/a")).unwrap();
    symlink(".", project.path("class/folder/loop")).unwrap();
    symlink("ada", project.path("class/linked")).unwrap();
    for name in ["zip.zip", "soft.tgz", "hard.tgz", "folder"] {
        let run = project.check(&format!("class/{name}"));
        run.exits(1).says(&["answer was left out: links are never followed"]);
    }
    project.grade("class", &[]).exits(0);
    assert_eq!(
        project.scores(),
        ["ada|1", "folder|0", "hard.tgz|0", "linked|", "soft.tgz|0", "zip.zip|0"]
    );
}
