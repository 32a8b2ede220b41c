//! Honest programs and toolchains keep working.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::workspace::{Setting, Workspace, at_levels_and_users};

at_levels_and_users!(c_programs_use_threads_shells_temporary_files_and_signals: full, reduced, plain);
fn c_programs_use_threads_shells_temporary_files_and_signals(setting: Setting) {
    let cases = ["threads", "system", "tmpfile", "mkstemp", "own-folder", "devices", "signals"]
        .map(|name| (name, "ok"));
    let workspace = Workspace::new(setting);
    workspace.write("ordinary.c", include_str!("programs/ordinary.c")).suite("", &cases);
    workspace.check("ordinary.c").assert_all("passed");
}

at_levels_and_users!(java_programs_use_threads_and_temporary_files: full, reduced);
fn java_programs_use_threads_and_temporary_files(setting: Setting) {
    let source = r#"import java.nio.file.*;
        public class Main { public static void main(String[] args) throws Exception {
            Path file = Files.createTempFile("note", ".txt");
            Thread writer = new Thread(() -> { try { Files.write(file, "ok".getBytes()); } catch (Exception e) { } });
            writer.start();
            writer.join();
            new ProcessBuilder("sh", "-c", ":").start().waitFor();
            System.out.println(Files.readAllLines(file).get(0));
        } }"#;
    let workspace = Workspace::new(setting);
    workspace.write("Main.java", source).suite("", &[("once", "ok")]);
    workspace.check("Main.java").assert_all("passed");
}

at_levels_and_users!(python_under_a_version_manager_in_a_closed_home_works_and_the_home_stays_hidden: full, reduced);
fn python_under_a_version_manager_in_a_closed_home_works_and_the_home_stays_hidden(
    setting: Setting,
) {
    let source = "import multiprocessing, os, tempfile, course_library\n\
        with tempfile.TemporaryDirectory() as folder, multiprocessing.get_context('fork').Pool(2) as pool:\n    \
            open(os.path.join(folder, 'note'), 'w').close()\n    \
            print(course_library.WORD, pool.map(abs, [-1, -2]))\n\
        try:\n    print(open('@/home/notes.txt').read())\nexcept OSError:\n    print('hidden')\n";
    let workspace = Workspace::new(setting);
    workspace
        .write("home/notes.txt", "private")
        .write("class/alice/main.py", source)
        .suite("", &[("once", "found [1, 2]\nhidden")]);
    let install = "python3 -m venv --without-pip home/versions/3 && cd home/versions/3/lib/*/site-packages && echo 'WORD = \"found\"' > course_library.py";
    assert!(workspace.command("sh").args(["-c", install]).status().unwrap().success());
    // Like a real shim, it needs the home folder to decide which version to start.
    workspace.write("home/version", "3").write_script(
        "home/shims/python3",
        "#!/bin/sh\nexec \"$HOME/versions/$(cat \"$HOME/version\")/bin/python3\" \"$@\"\n",
    );
    fs::set_permissions(workspace.path("home"), fs::Permissions::from_mode(0o700)).unwrap();
    workspace.check("class/alice").assert_all("passed");
}

at_levels_and_users!(a_crash_is_located_at_every_level: full, reduced, plain);
fn a_crash_is_located_at_every_level(setting: Setting) {
    let workspace = Workspace::new(setting);
    workspace
        .write("main.c", "int main(void) {\n    int *nowhere = 0;\n    return *nowhere;\n}\n")
        .suite("", &[("once", "")]);
    workspace.check("main.c").assert_case("once", "crashed", "line 3 of main.c");
}

at_levels_and_users!(a_build_can_run_what_it_has_just_made: full, reduced);
fn a_build_can_run_what_it_has_just_made(setting: Setting) {
    let workspace = Workspace::new(setting);
    workspace.write(
        "class/alice/writer.c",
        "#include <stdio.h>\nint main(void) { puts(\"echo ok\"); }\n",
    );
    workspace.suite("build = 'cc writer.c -o writer && ./writer > made && cp -p made run && chmod +x run'\nrun = 'sh run'", &[("once", "ok")]);
    workspace.check("class/alice").assert_all("passed");
}
