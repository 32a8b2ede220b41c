//! The course's own files, built with a submission: support, drivers, stand-ins and `[[class]]`.

use crate::support::programs::case;
use crate::support::project::Project;

const DRIVER: &str = r#"public class Driver {
    public static void main(String[] args) throws Throwable {
        String name = new java.util.Scanner(System.in).next();
        Animal animal = (Animal) Class.forName(name).getDeclaredConstructor().newInstance();
        System.out.println(animal.sound());
    }
}"#;
const DOG_STAND_IN: &str = r#"public class Dog implements Animal {
    static { if (true) { throw new NoClassDefFoundError("Dog"); } }
    public String sound() { return null; }
}"#;
const BROKEN_DOG: &str =
    "public class Dog implements Animal {\n    public String sound() { return 1 }\n}";

fn animal(name: &str, sound: &str) -> String {
    format!(
        "public class {name} implements Animal {{ public String sound() {{ return {sound}; }} }}"
    )
}

/// Four cases, so that they run warm. A parrot needs a dog only in order to compile.
fn zoo(head: &str) -> Project {
    let sounds = [("Cat", "meow"), ("Dog", "woof"), ("Parrot", "hello"), ("Puppy", "woof!")];
    let cases = sounds.map(|(name, sound)| case(name, name, sound, "")).concat();
    let puppy =
        r#"class Puppy extends Dog { public String sound() { return super.sound() + "!"; } }"#;
    Project::with_suite(format!("support = 'support'\n{head}\n{cases}"))
        .with("support/Driver.java", DRIVER)
        .with("support/Animal.java", "public interface Animal { String sound(); }")
        .with("stand-ins/Dog.java", DOG_STAND_IN)
        .with("work/Cat.java", animal("Cat", r#""meow""#))
        .with(
            "work/Parrot.java",
            animal("Parrot", r#"(Object) this instanceof Dog ? "" : "hello""#),
        )
        .with("work/Puppy.java", puppy)
}

#[test]
fn the_java_driver_runs_and_support_replaces_the_students_copy_wherever_it_lies() {
    zoo("")
        .with("work/Dog.java", animal("Dog", r#""woof""#))
        .with("work/old/Driver.java", "not Java")
        .with("work/Main.java", "public class Main { public static void main(String[] a) {} }")
        .check_json("work")
        .gives(&["passed"; 4])
        .says(&["old/Driver.java was replaced"]);
}

#[test]
fn with_a_stand_in_a_broken_class_costs_only_the_cases_that_need_it() {
    let project = zoo("stand_ins = 'stand-ins'").with("work/Dog.java", BROKEN_DOG);
    let run = project.check_json("work");
    run.gives(&["passed", "build-failed", "passed", "build-failed"]).scores(2.0, 4.0);
    run.says(&["Dog.java does not compile", "';' expected"]).never_says(&["stand-ins"]);
}

#[test]
fn without_a_stand_in_the_classes_that_use_a_broken_one_go_with_it() {
    let run = zoo("").with("work/Dog.java", BROKEN_DOG).check_json("work");
    run.gives(&["passed", "build-failed", "build-failed", "build-failed"]);
}

#[test]
fn a_missing_class_is_named_in_plain_words() {
    let run = zoo("stand_ins = 'stand-ins'\n[[class]]\nname = 'Dog'").check_json("work");
    run.gives(&["passed", "build-failed", "passed", "build-failed"]);
    assert!(run.of_each_case("message")[1].contains("Dog"), "{run}");
    run.never_says(&["NoClassDefFoundError"]);
}

#[test]
fn a_missing_class_is_no_crash_even_where_the_suite_has_no_class_table() {
    let run = zoo("stand_ins = 'stand-ins'").check_json("work");
    run.gives(&["passed", "build-failed", "passed", "build-failed"]);
}

#[test]
fn a_wrongly_declared_class_is_found_by_line_and_deducted_once_unless_optional() {
    let classes = "
        [[class]]
        name = 'Cat'
        implements = ['Animal']
        members = ['public String sound()', 'Cat(int)']
        deduct = 0.5
        [[class]]
        name = 'Dog'
        kind = 'class'
        holds = [{ what = 'the age', field = '(?i)age' }]
        deduct = 2
        [[class]]
        name = 'Puppy'
        extends = 'Dog'
        implements = ['Animal']
        deduct = 2
        [[class]]
        name = 'Unicorn'
        optional = true";
    let dog = r#"public class Dog implements Animal { int age; public String sound() { return "woof"; } }"#;
    let cat = "// A cat.\npublic class Cat {\n    public String sound() { return \"meow\"; }\n}";
    let run = zoo(classes).with("work/Dog.java", dog).with("work/Cat.java", cat).check_json("work");
    run.gives(&["build-failed", "passed", "passed", "passed"]).scores(2.5, 4.0);
    let report = run.says(&["Animal", "Cat(int)"]).never_says(&["Unicorn", "ClassCast"]).json();
    let findings = report["findings"].as_array().unwrap();
    assert_eq!(findings.len(), 2, "{run}");
    assert!(findings.iter().all(|each| each["file"] == "Cat.java" && each["line"] == 2), "{run}");
}

#[test]
fn mistakes_in_a_class_table_are_the_authors() {
    for (keys, phrase) in [
        ("members = ['int (']", "suite.toml:3"),
        ("holds = [{ what = 'x' }]", "either `field` or `method`"),
        ("holds = [{ what = 'x', field = '(' }]", "regular expression"),
        ("kind = 'klass'", "did you mean `class`"),
    ] {
        let suite = format!("[[class]]\nname = 'A'\n{keys}\n{}", case("a", "", "", ""));
        Project::with_suite(suite).with("A.java", "").check("A.java").exits(2).complains(&[phrase]);
    }
}

fn doubling(head: &str) -> Project {
    Project::with_suite(format!("support = 'support'\n{head}\n{}", case("twice", "4\n", "8", "")))
}

fn doubling_in_c() -> Project {
    let driver = r#"#include <stdio.h>
#include "twice.h"
int main(void) { int n; if (scanf("%d", &n) == 1) printf("%d\n", twice(n)); return 0; }
"#;
    doubling("").with("support/driver.c", driver).with("support/twice.h", "int twice(int n);\n")
}

#[test]
fn a_c_driver_calls_the_students_function() {
    let project = doubling_in_c().with("work/twice.h", "#error stale\n");
    for (body, verdict) in [("2 * n", "passed"), ("n * n", "wrong-output")] {
        let source = format!("#include \"twice.h\"\nint twice(int n) {{ return {body}; }}\n");
        project.write("work/twice.c", source);
        project.check_json("work").gives(&[verdict]);
    }
    project.write("work/twice.c", "int twise(int n) { return 2 * n; }\n");
    project.check_json("work").gives(&["build-failed"]).says(&["twice"]);
}

#[test]
fn a_support_header_is_found_from_the_folder_where_the_students_copy_lay() {
    doubling_in_c()
        .with("work/notes.txt", "")
        .with("work/src/twice.h", "int twice(int n);\n")
        .with("work/src/twice.c", "#include \"twice.h\"\nint twice(int n) { return 2 * n; }\n")
        .check_json("work")
        .gives(&["passed"]);
}

#[test]
fn a_python_driver_imports_the_students_module() {
    let module = "def twice(n):\n    return 2 * n\nif __name__ == '__main__':\n    print('mine')\n";
    for head in ["[language.python]\nmain = 'driver.py'", ""] {
        let project = doubling(head)
            .with("support/driver.py", "from twice import twice\nprint(twice(int(input())))\n")
            .with("work/twice.py", module);
        project.check_json("work").gives(&["passed"]);
        project.write("work/twice.py", "def twice(n):\n    return n // 0\n");
        project.check_json("work").gives(&["crashed"]).says(&["twice.py", "n // 0"]);
    }
}

#[test]
fn a_data_file_among_the_support_files_is_in_the_cases_folder() {
    doubling("")
        .with("support/factor.txt", "2")
        .with("work/factor.txt", "2")
        .with("work/twice.py", "print(int(input()) * int(open('factor.txt').read()))\n")
        .check_json("work")
        .gives(&["passed"]);
}

#[test]
fn a_python_driver_is_chosen_over_a_script_that_it_does_not_import() {
    doubling("")
        .with("support/driver.py", "import twice\nprint(twice.of(int(input())))\n")
        .with("work/twice.py", "def of(number): return 2 * number\n")
        .with("work/try.py", "print('trying')\n")
        .check_json("work")
        .gives(&["passed"]);
}

#[test]
fn a_support_folder_that_does_not_exist_is_the_authors_mistake() {
    doubling("").with("a.py", "").check("a.py").exits(2).complains(&["suite.toml:1", "support"]);
}

#[test]
fn a_stand_in_that_does_not_fit_the_students_classes_costs_nothing() {
    let animal = "public interface Animal { String sound(); int legs(); }";
    let cat = r#"public class Cat implements Animal { public String sound() { return "meow"; } public int legs() { return 4; } }"#;
    let cases = case("cat", "Cat", "meow", "") + &case("dog", "Dog", "woof", "");
    let run = Project::with_suite(format!("support = 'support'\nstand_ins = 'stand-ins'\n{cases}"))
        .with("support/Driver.java", DRIVER)
        .with("stand-ins/Dog.java", DOG_STAND_IN)
        .with("work/Animal.java", animal)
        .with("work/Cat.java", cat)
        .check_json("work");
    run.gives(&["passed", "build-failed"]).never_says(&["stand-ins", "legs"]);
}

#[test]
fn a_class_that_needs_more_than_a_stand_in_has_does_not_take_the_blame() {
    let puppy = "class Puppy extends Dog { public String sound() { return bark(); } }";
    let dog = "public class Dog implements Animal {\n    String bark() { return 1 }\n}";
    let project = zoo("stand_ins = 'stand-ins'").with("work/Dog.java", dog);
    let run = project.with("work/Puppy.java", puppy).check_json("work");
    assert!(run.of_each_case("message")[3].contains("Dog.java"), "{run}");
    run.never_says(&["cannot find symbol"]);
}

#[test]
fn a_file_that_does_not_compile_is_no_clean_pass_even_if_no_case_needs_it() {
    let pet = "public interface Pet {\n    Name name();\n}";
    for (rule, score) in
        [("", 4.0), ("[[class]]\nname = 'Pet'\nkind = 'interface'\ndeduct = 1", 3.0)]
    {
        let project = zoo(rule).with("work/Dog.java", animal("Dog", r#""woof""#));
        let run = project.with("work/Pet.java", pet).check_json("work");
        run.exits(1).gives(&["passed"; 4]).scores(score, 4.0).says(&["cannot find symbol"]);
    }
}
