//! Edits that concern Java, and the streams of C++.

use super::Context;
use super::proposal::Proposal;
use super::tree::{Kind, Node};

/// Skips what is left of a line after a number, before the next line is read.
pub fn rest_of_line(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let read = node.descendants().find(|it| ["nextLine", "getline"].contains(&it.called()))?;
    let skip = match read.receiver() {
        Some(scanner) if read.called() == "nextLine" => format!("{}.nextLine()", scanner.text()),
        stream => format!("{}.ignore()", stream.or(read.arguments().first().copied())?.text()),
    };
    let outer = node.inside(super::LOOPS).filter(|it| it.is_child_of(&[Kind::Block]));
    let places =
        std::iter::once(node).chain(outer).filter(|it| it.inside(&[Kind::Function]).is_some());
    Some(places.map(|it| Proposal::before(it, &skip).at(read)).collect())
}

/// A field that every object should have its own of.
pub fn needless_static(node: Node<'_>, _: &Context<'_>) -> Option<Vec<Proposal>> {
    let modifiers =
        node.children().find(|it| it.raw() == "modifiers" && !it.text().contains("final"))?;
    let word = modifiers.children().find(|it| it.text() == "static")?;
    let is_made = |it: Node<'_>| it.raw() == "constructor_declaration";
    node.parent()?.parts().find(|it| is_made(*it) && node.raw() == "field_declaration")?;
    Some(vec![Proposal::replace(word, "")])
}
