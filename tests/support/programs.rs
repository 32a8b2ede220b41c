//! Small programs and suites that many tests share. Every loop in a test's program has a bound,
//! so that it ends even if the limit under test fails.

/// Prints its input, so a case's `stdin` is what "the student" prints.
pub const ECHO: &str = "#!/bin/sh\nexec cat\n";

pub const SUM_SUITE: &str = r#"
[[case]]
name = "two numbers"
stdin = "1 2\n"
stdout = "3\n"
"#;

pub const SUM_SH: &str = "#!/bin/sh\nread a b\necho $((a + b))\n";
pub const SUM_PY: &str = "print(sum(map(int, input().split())))\n";

pub const SUM_C: &str = r#"#include <stdio.h>
int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
    return 0;
}
"#;

pub const SUM_JAVA: &str = "public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(in.nextInt() + in.nextInt());
    }
}
";

/// A C or C++ program whose `body` starts on line 7.
pub fn c_main(body: &str) -> String {
    let headers = ["signal", "stdio", "stdlib", "time", "unistd"];
    let includes = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    format!("{includes}int main(void) {{\n{body}\nreturn 0;\n}}\n")
}

/// C statements that use the processor for longer than any limit here.
pub const SPIN: &str = "while (clock() < 30 * CLOCKS_PER_SEC) {}";

pub fn shell(script: &str) -> String {
    format!("#!/bin/sh\n{script}\n")
}

/// One `[[case]]`, with further `keys`. JSON's escapes are TOML's too.
pub fn case(name: &str, stdin: &str, stdout: &str, keys: &str) -> String {
    let [name, stdin, stdout] = [name, stdin, stdout].map(serde_json::Value::from);
    format!("[[case]]\nname = {name}\nstdin = {stdin}\nstdout = {stdout}\n{keys}\n")
}

/// The sum suite under `limits`.
pub fn sum_suite_within(limits: &str) -> String {
    format!("[limits]\n{limits}\n{SUM_SUITE}")
}
