//! What runs on a student's Windows or Mac runs here.

use crate::support::programs::c_main;
use crate::support::project::Project;

const SAYS_TEA: &str = "[[case]]\nname = 'a'\nstdout = 'tea'\n";

fn java(class: &str, expression: &str) -> String {
    format!(
        "public class {class} {{ public static void main(String[] a) {{ System.out.println({expression}); }} }}"
    )
}

#[test]
fn an_include_finds_its_header_under_any_path_or_spelling() {
    let includes = [
        r#""inc\word.h""#,
        r#""..\\INC\\Word.H""#,
        r#""C:\Users\me\lab\inc\word.h""#,
        r#""/mnt/d/lab/inc/word.h""#,
        r#""../../include/word.h""#,
        "<word.h>",
    ];
    for include in includes {
        let main = format!(
            "#include <Stdio.h>\n#include <semaphore.h>\n#include {include}\nint main(void) {{ puts(WORD); }}"
        );
        let project = Project::with_suite(SAYS_TEA)
            .with("lab/src/main.c", main)
            .with("lab/inc/word.h", "#include \"sys/time.h\"\n#define WORD \"tea\"")
            .with("lab/inc/Semaphore.h", "#error not the system's")
            .with("lab/inc/time.h", "#error not the system's");
        project.check("lab").exits(0).says(&["Include your headers by their exact names"]);
    }
}

#[test]
fn a_program_finds_its_files_under_any_spelling() {
    let opens = |path: &str| format!("print(open({path:?}).read().strip())");
    let project = Project::with_suite(SAYS_TEA)
        .with("class/backslash/main.py", opens("data\\words.txt"))
        .with("class/backslash/data/words.txt", "tea")
        .with("class/built/main.py", "print(open('words' + chr(46) + 'x' * 2).read())")
        .with("class/built/words.xx", "tea")
        .with("class/case/main.py", opens("words.txt"))
        .with("class/case/Words.TXT", "tea")
        .with(
            "class/crlf/main.c",
            c_main(
                r#"char w[9]; fgets(w, 9, fopen("w.txt", "r")); puts(w[1] != 10 ? "no" : "tea");"#,
            ),
        )
        .with("class/crlf/w.txt", "x\r\n")
        .with("class/drive/main.py", opens("C:\\Users\\me\\words.txt"))
        .with("class/drive/words.txt", "tea")
        .with("class/flat/main.py", opens("data/words.txt"))
        .with("class/flat/words.txt", "tea")
        .with("class/folder/main.py", "open('saves/a.txt', 'w')\nprint('tea')")
        .with("class/folder/saves/.gitkeep", "")
        .with("class/mac/main.py", opens("th\u{e9}.txt"))
        .with("class/mac/the\u{301}.txt", "tea");
    let students = ["backslash", "built", "case", "crlf", "drive", "flat", "folder", "mac"];
    project.earns(&students.map(|it| format!("{it}|1|graded")).each_ref().map(String::as_str));
}

#[test]
fn a_script_reads_and_writes_the_cases_files_beside_itself() {
    let suite = "[[case]]\nname = 'a'\nstdout = ''\ninput_file = [{ name = 'in.txt', text = 'tea' }]\noutput_file = [{ name = 'out.txt', text = 'tea' }]";
    let script = "from pathlib import Path\nhere = Path(__file__).resolve().parent\n(here / 'out.txt').write_text((here / 'in.txt').read_text())";
    let project = Project::with_suite(suite)
        .with("class/deep/src/main.py", script)
        .with("class/deep/src/in.txt", "old")
        .with("class/deep/notes.txt", "")
        .with("class/stale/main.py", "print(end=__file__[:0]) # 'out.txt'")
        .with("class/stale/out.txt", "tea")
        .with("class/top/main.py", script)
        .with("class/top/in.txt", "old");
    project.earns(&["deep|1|graded", "stale|0|graded", "top|1|graded"]);
}

#[test]
fn what_a_cases_folder_is_given_never_fails_a_program() {
    let project = Project::with_suite(SAYS_TEA)
        .with(
            "class/first/main.py",
            "import os\nprint('again' if os.path.exists('save.txt') else 'tea')",
        )
        .with("class/first/save.txt", "")
        .with("class/lists/main.py", "import os\nprint(os.listdir() or 'tea') # __file__")
        .with("class/makes/main.py", "import os\nos.mkdir('saves')\nprint('tea')")
        .with("class/makes/saves/.keep", "")
        .with(
            "class/maven/src/main/java/Main.java",
            java(
                "Main",
                "new java.util.Scanner(Main.class.getResourceAsStream(\"/w.txt\")).next()",
            ),
        )
        .with("class/maven/src/main/resources/w.txt", "tea");
    project.earns(&["first|1|graded", "lists|1|graded", "makes|1|graded", "maven|1|graded"]);
}

#[test]
fn a_virtual_environment_goes_and_the_scripts_in_it_stay() {
    let project = Project::with_suite(SAYS_TEA)
        .with("class/env/lab.py", "print('wrong')")
        .with("class/env/my env/pyvenv.cfg", "home = C:\\Python311")
        .with("class/env/my env/Scripts/tool.py", "print('tea')")
        .with("class/inside/venv/lab.py", "print('tea')")
        .with("class/inside/venv/bin/tool.py", "print('wrong')")
        .with("class/top/pyvenv.cfg", "")
        .with("class/top/lab.py", "from tools.words import TEA\nprint(TEA)")
        .with("class/top/tools/words.py", "TEA = 'tea'");
    project.earns(&["env|0|graded", "inside|1|graded", "top|1|graded"]);
}

#[test]
fn a_script_imports_from_the_top_of_its_project() {
    let project = Project::with_suite(SAYS_TEA)
        .with("lab/app/main.py", "from util.words import TEA\nprint(TEA)")
        .with("lab/util/words.py", "TEA = 'tea'")
        .with("weeks/lab3/main.py", "from statistics import mode\nprint(mode(['tea']))")
        .with("weeks/statistics.py", "");
    project.check("lab").exits(0);
    project.check("weeks").exits(0);
}

#[test]
fn java_takes_names_from_any_system_and_has_a_whole_locale() {
    let money = "java.text.NumberFormat.getCurrencyInstance().format(1234.5)";
    let project = Project::with_suite("[[case]]\nname = 'a'\nstdout = '$1,234.50'")
        .with("mac/U\u{308}bung.java", java("\u{dc}bung", money))
        .with("windows/Main.JAVA", java("Main", money));
    project.check("mac").exits(0);
    project.check("windows").exits(0);
}

#[test]
fn code_is_built_under_the_endings_and_habits_of_other_tools() {
    let project = Project::with_suite(SAYS_TEA)
        .with("class/cpp/lab.C", "#include <iostream>\nint main() { std::cout << \"tea\"; }")
        .with("class/dos/lab.c", c_main("puts(\"tea\");") + "\x1a")
        .with("class/idle/lab.pyw", "from words import TEA\nprint(TEA)")
        .with("class/idle/words.PY", "TEA = 'tea'")
        .with("class/included/main.c", "#include \"say.h\"\nint main(void) { say(); }")
        .with("class/included/say.h", "#include <stdio.h>\n#include \"say.c\"")
        .with("class/included/say.c", "void say(void) { puts(\"tea\"); }");
    project.earns(&["cpp|1|graded", "dos|1|graded", "idle|1|graded", "included|1|graded"]);
}

#[test]
fn a_header_that_only_windows_has_is_pointed_out_to_the_staff() {
    let project = Project::with_suite(SAYS_TEA).with("class/ann/lab.c", "#include <conio.h>");
    project.earns(&["ann|0|review"]);
}

#[test]
fn the_second_byte_of_a_japanese_letter_is_no_backslash() {
    let project = Project::with_suite(SAYS_TEA)
        .pack(r#"save("lab.zip", zipped({"XY.py": "print('tea')"}).replace(b"XY", "表".encode("cp932")))"#);
    project.check("lab.zip").exits(0);
}

#[test]
fn what_canvas_renamed_is_built_by_the_students_own_script() {
    let uuid = "3f2b8c1e-7a4d-4e9b-9c55-0d1e2f3a4b5c";
    let project =
        Project::with_suite(format!("build = ['./build.sh']\nrun = ['./lab']\n{SAYS_TEA}"))
            .with("class/doejane_4821_1_build.sh", "#!/bin/sh\r\nmake\r\n")
            .with("class/doejane_4821_2_Makefile-1", "lab: lab.o\r\n\tcc -o lab lab.o\r\n")
            .with("class/doejane_4821_3_lab-7.c", c_main("puts(\"old\");"))
            .with(&format!("class/doejane_4821_4_lab-{uuid}.c"), c_main("puts(\"tea\");"));
    project.grade("class", &[]).exits(0);
    assert_eq!(project.scores(), ["4821|1"]);
}

#[test]
fn a_folder_with_one_script_is_an_executable_to_check_too() {
    let project = Project::with_suite(format!("executables = true\n{SAYS_TEA}"))
        .with("class/ann/tea.sh", "#!/bin/sh\necho tea\n");
    project.earns(&["ann|1|graded"]);
}

#[test]
fn a_status_that_c_leaves_undefined_counts_only_if_the_case_states_one() {
    let program =
        |start: &str| format!("#include <stdio.h>\n{start} {{ printf(\"%s\\n\", \"tea\"); }}");
    let stated = "[[case]]\nname = 'b'\nstdout = 'tea'\nexit = 0";
    let project =
        Project::with_suite(format!("language.c.flags = ['-std=c89']\n{SAYS_TEA}{stated}"))
            .with("void.c", program("void main()"))
            .with("old.c", program("int main(void)"))
            .with("three.c", program("int main(void)").replace("; }", "; return 3; }"));
    project.check_json("void.c").gives(&["passed", "wrong-exit"]);
    project.check("void.c").says(&["int main"]);
    project.check_json("old.c").gives(&["passed", "wrong-exit"]);
    project.check_json("three.c").gives(&["wrong-exit", "wrong-exit"]);
}

#[test]
fn a_sanitizer_still_fails_a_void_main() {
    let program = "#include <stdio.h>\n#include <stdlib.h>\nvoid main() { puts(\"tea\"); fflush(stdout); ((int *)malloc(4))[1] = 0; }";
    let project =
        Project::with_suite(format!("language.c.flags = ['-fsanitize=address']\n{SAYS_TEA}"));
    project.with("lab.c", program).check("lab.c").exits(1).says(&["heap-buffer-overflow"]);
}

#[test]
fn unset_variables_start_at_zero_unless_the_suite_says_otherwise() {
    let program = c_main(
        "unsigned seen[4000], sum = 0; for (int i = 0; i < 4000; i++) sum |= seen[i]; puts(sum ? \"junk\" : \"tea\");",
    );
    Project::with_suite(SAYS_TEA).with("lab.c", &program).check("lab.c").exits(0);
    let pattern = "language.c.optional_flags = ['-ftrivial-auto-var-init=pattern']\n";
    let project = Project::with_suite(format!("{pattern}{SAYS_TEA}")).with("lab.c", &program);
    project.check("lab.c").exits(1).says(&["junk"]);
}

#[test]
fn a_program_that_is_too_slow_only_for_being_zeroed_passes() {
    let program = "#include <stdio.h>\nint one(void) { volatile char big[4000000]; return big[0] = 1; }\n\
        int main(void) { for (int i = 0; i < 200000; i += one()) {} puts(\"tea\"); }";
    let project =
        Project::with_suite(format!("limits.time = '300ms'\n{SAYS_TEA}")).with("lab.c", program);
    project.check("lab.c").exits(0).says(&["without its variables being set to zero"]);
}
