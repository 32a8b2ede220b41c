//! Files as Windows and its editors save them.

use crate::support::programs::{ECHO, SUM_SH, SUM_SUITE, case, shell};
use crate::support::project::Project;

/// `text` in each form, with the form's name. Its characters must be in Windows-1252.
fn saved_forms(text: &str) -> [(&'static str, Vec<u8>); 5] {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    [
        ("crlf", crlf.clone().into()),
        ("bom", format!("\u{feff}{text}").into()),
        ("utf-16le", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("utf-16be", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("windows-1252", encoding_rs::WINDOWS_1252.encode(&crlf).0.into()),
    ]
}

const PRICE: &str = "café\n5 €\n";
const PRICE_IN_HEX: &str = "63 61 66 c3 a9 0a 35 20 e2 82 ac 0a";

#[test]
fn a_suite_works_in_any_form() {
    let suite = format!(
        "compare = 'tokens'\n[[case]]\nname = 'été'\nstdin = '''\n{PRICE}'''\n\
         stdout = '{PRICE_IN_HEX}'\n"
    );
    for (form, bytes) in saved_forms(&suite) {
        let run = Project::with_suite(bytes).with(form, shell("od -An -tx1")).check_json(form);
        assert_eq!(run.exits(0).of_each_case("name"), ["été"]);
    }
}

#[test]
fn a_mistake_has_the_same_place_in_any_form() {
    for (form, bytes) in saved_forms("# été\ncase = [{ name = 'é', stdn = '' }]\n") {
        let run = Project::with_suite(bytes).with(form, ECHO).check(form);
        run.exits(2).complains(&["suite.toml:2:23", "`stdin`"]);
    }
}

#[test]
fn input_data_works_in_any_form() {
    let suite = format!(
        "[[case]]\nname = 'a'\ncompare = 'tokens'\nstdout = '{PRICE_IN_HEX} {PRICE_IN_HEX}'\n\
         stdin_file = 'data'\ninput_file = [{{ name = 'copy', from = 'data' }}]"
    );
    for (form, bytes) in saved_forms(PRICE) {
        let project = Project::with_suite(&suite).with("data", bytes);
        project.with(form, shell("cat - copy | od -An -tx1")).check(form).exits(0);
    }
}

#[test]
fn expected_data_works_in_any_form() {
    let suite = format!("[[case]]\nname = 'a'\nstdin = '''{PRICE}'''\nstdout_file = 'data'");
    for (form, bytes) in saved_forms(PRICE) {
        Project::with_suite(&suite).with("data", bytes).with(form, ECHO).check(form).exits(0);
    }
}

#[test]
fn where_exact_bytes_make_the_form_matter_the_cause_is_named() {
    let suite = "[[case]]\nname = 'a'\ncompare = 'exact'\nstdin = \"é\\n\"\nstdout_file = 'data'";
    for (bytes, cause) in [(&b"\xe9\n"[..], "Windows-1252"), ("é\r\n".as_bytes(), "CRLF")] {
        let run = Project::with_suite(suite).with("data", bytes).with("echo", ECHO).check("echo");
        assert!(run.exits(1).stderr.contains(cause), "{run}");
    }
}

#[test]
fn sources_work_in_any_form() {
    let c = "#include <stdio.h>\n#define WORD \\\n\"café €\"\nint main(void) { puts(WORD); }\n";
    for (extension, source) in [("c", c), ("py", "# été\nprint('café €')\n")] {
        for (form, bytes) in saved_forms(source) {
            let name = format!("{form}.{extension}");
            Project::with_suite(case("a", "", "café €", ""))
                .with(&name, bytes)
                .check(&name)
                .exits(0);
        }
    }
}

#[test]
fn java_sources_work_in_any_form() {
    let main = "class Main { public static void main(String[] args) {
        System.out.println(C0.WORD + C1.WORD + C2.WORD + C3.WORD + C4.WORD);
    } }";
    let project = Project::with_suite(case("a", "", &"é€".repeat(5), ""));
    for index in 0..5 {
        let source = format!("class C{index} {{\n static String WORD = \"é€\";\n}}\n");
        project.write(&format!("work/C{index}.java"), &saved_forms(&source)[index].1);
    }
    project.with("work/Main.java", main).check("work").exits(0);
}

#[test]
fn a_script_works_in_any_form() {
    for (form, bytes) in saved_forms(SUM_SH) {
        Project::with_suite(SUM_SUITE).with(form, bytes).check(form).exits(0);
    }
}
