//! The HTML pages, as headless Chromium shows them.

mod browser;
mod feedback;
mod marking;
mod overview;

/// Would run, fetch or reorder something if it ever stopped being text.
const MARKUP: &str = "<img src=x onerror=document.title=1>\u{202e}\"'&lt;";
/// The same, as a reader should see it.
const MARKUP_SHOWN: &str = "<img src=x onerror=document.title=1>\\u{202e}\"'&lt;";

/// A C program whose `main` holds `body`.
fn program(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{\n{body}\nreturn 0;\n}}\n")
}

/// A C program that prints `text`.
fn printing(text: &str) -> String {
    let octal: String = text.bytes().map(|byte| format!("\\{byte:03o}")).collect();
    program(&format!("fputs(\"{octal}\", stdout);"))
}
