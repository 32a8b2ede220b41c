//! Reads a report in JUnit's XML.

use roxmltree::{Document, Node};

use super::outcome::{Failure, Outcome, Status};

/// The tests in a report, or what is wrong with it.
pub fn read(text: &str) -> Result<Vec<Outcome>, String> {
    let document = Document::parse(text.trim_start()).map_err(|error| error.to_string())?;
    let tests = document.descendants().filter(|node| node.has_tag_name("testcase"));
    Ok(tests.map(test).collect())
}

fn test(node: Node<'_, '_>) -> Outcome {
    let inner = |name: &str| node.children().find(|child| child.has_tag_name(name));
    let said = |status, child: Node<'_, '_>| {
        let text = child.text().unwrap_or_default();
        // The text is either the message with a trace, or all that there is to a mere "Failed".
        let message = match child.attribute("message").unwrap_or_default() {
            message if !message.is_empty() && text.contains(message) => message.to_owned(),
            message => format!("{message}\n{}", text.trim()),
        };
        let mut failure = Failure { trace: text.to_owned(), ..Failure::of(status, &message) };
        failure.take_junit_values();
        failure
    };
    let kinds =
        [("failure", Status::Failed), ("error", Status::Threw), ("skipped", Status::Skipped)];
    // Some tools give the result only as an attribute.
    let stated = match node.attribute("status").or(node.attribute("result")) {
        Some("fail" | "failed" | "failure" | "error") => Some(Status::Failed),
        Some("notrun" | "disabled" | "skipped") => Some(Status::Skipped),
        _ => None,
    };
    let failure = kinds.into_iter().find_map(|(name, status)| Some(said(status, inner(name)?)));
    let failure = failure.or(stated.map(|status| Failure::of(status, "")));
    let name = node.attribute("name").unwrap_or_default();
    let class = node.attribute("classname").filter(|class| !class.is_empty() && *class != name);
    let printed = inner("system-out").and_then(|it| it.text()).unwrap_or_default().into();
    let id = class.map_or(name.to_owned(), |class| format!("{class}.{name}"));
    let short = class.and_then(|it| it.rsplit('.').next()).map(|class| format!("{class}.{name}"));
    Outcome { id, printed, ..Outcome::named(short.unwrap_or(name.to_owned()), failure) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_failures_text_is_kept_unless_it_repeats_the_message() {
        let message = |failure: &str| {
            let tests = super::read(&format!("<testcase name='a'>{failure}</testcase>")).unwrap();
            tests[0].failure.clone().unwrap().message
        };
        assert_eq!(message("<failure message='Failed'>got 3</failure>"), "Failed\ngot 3");
        assert_eq!(message("<failure message='odd'>Error: odd\n at a.B</failure>"), "odd");
    }
}
