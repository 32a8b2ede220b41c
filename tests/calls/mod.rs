//! Cases that call a student's functions.

mod c;
mod generated;
mod java;
mod python;
mod suites;

use crate::support::project::Project;

const PASSED: &str = "passed";
const WRONG: &str = "wrong-output";
const UNBUILT: &str = "build-failed";
const CRASHED: &str = "crashed";
const EXITED: &str = "wrong-exit";

/// A suite that begins with `top`. Each case is a call, which may follow a setup and ` ~ `, and then
/// either the literal that it returns or further keys.
fn suite_of(top: &str, cases: &[(&str, &str)]) -> Project {
    let text = |text: &str| toml::Value::from(text).to_string();
    let mut suite = format!("{top}\n");
    for (number, (code, rest)) in cases.iter().enumerate() {
        let (setup, call) = code.split_once(" ~ ").unwrap_or(("", code));
        let is_keys = rest.is_empty() || rest.contains(" = ");
        let rest = if is_keys { (*rest).to_owned() } else { format!("returns = {}", text(rest)) };
        suite += &format!(
            "[[case]]\nname = \"c{number}\"\nsetup = {}\ncall = {}\n{rest}\n",
            text(setup),
            text(call)
        );
    }
    Project::with_suite(suite)
}
