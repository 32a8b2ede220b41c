//! Warns a suite that counts on its own sanitizer to find leaks.

use regex::regex;

use super::rules::Deduction;
use super::scope::Scope;
use super::tooling::Tooling;
use crate::lang;
use crate::rules::Rule;

/// The sanitizer's search for leaks needs `ptrace`, so it is off at every level of containment.
pub fn warning(scope: &Scope, tooling: &Tooling, rules: &[Deduction]) -> Option<String> {
    if rules.iter().any(|it| it.rule == Rule::NoLeaks) {
        return None;
    }
    let asks = || regex!(r"(?m)^[^#\n]*(-fsanitize=[a-z,-]*(address|leak)[a-z,-]*)");
    let scripts = tooling.support.iter().filter(|it| lang::memory::is_build_script(it));
    let texts =
        [scope.document.text.as_str().into()].into_iter().chain(scripts.map(|it| it.text()));
    let flag = texts
        .filter(|text| text.contains("-fsanitize="))
        .find_map(|text| Some(asks().captures(&text)?[1].to_owned()))?;
    Some(format!(
        "{}: {flag} cannot find leaks under markwell; for that, add a [[rule]] with id = \"no-leaks\"",
        scope.document.path.display()
    ))
}
