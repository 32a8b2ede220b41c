//! Blackboard: `Lab 1_jdoe_attempt_2026-03-04-21-26-05_main.c`, and a receipt for each attempt.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::attempts::Claim;
use super::entry::{HandedIn, Student};
use super::tree::{Item, Tree};
use crate::intake::Unreadable;
use crate::text::decode;

/// The parts of a name that Blackboard gave to a file.
struct Name<'a> {
    /// The assignment's title and the username. Either can hold underscores.
    prefix: &'a str,
    time: DateTime,
    /// `None` for a receipt.
    file_name: Option<&'a str>,
}

pub fn claims(tree: &Tree, items: &[Item]) -> Result<Vec<Option<Claim>>, Unreadable> {
    let names: Vec<Option<Name>> = items.iter().map(|item| split(&item.name)).collect();
    let mut receipts = BTreeMap::new();
    for (name, item) in names.iter().zip(items) {
        if let Some(Name { prefix, file_name: None, .. }) = name {
            let receipt = tree.bytes_of(item, 1024).unwrap_or_default();
            receipts.extend(signer(&receipt, prefix).map(|student| (*prefix, student)));
        }
    }
    let from_receipt = receipts.iter().find_map(|(prefix, (_, login))| prefix.strip_suffix(login));
    let title = from_receipt.unwrap_or_else(|| shared_start(names.iter().flatten()));
    let claim = |name: &Option<Name>| {
        let Name { prefix, time, file_name } = name.as_ref()?;
        let login = prefix.strip_prefix(title).unwrap_or(prefix);
        let full_name = receipts.get(prefix).map(|(full_name, _)| full_name.as_str());
        let name = full_name.map(str::to_owned);
        let student = Student { name, login: Some(login.to_owned()), ..Student::default() };
        let claim = Claim::new(login, full_name.unwrap_or(login), student, "");
        Some(Claim { file_name: file_name.map(str::to_owned), ..claim.at(HandedIn::Local(*time)) })
    };
    Ok(names.iter().map(claim).collect())
}

fn split(name: &str) -> Option<Name<'_>> {
    const MARK: &str = "_attempt_";
    name.match_indices(MARK).find_map(|(at, _)| {
        let (stamp, rest) = name[at + MARK.len()..].split_at_checked(19)?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", stamp).ok()?;
        let file_name = if rest == ".txt" { None } else { Some(rest.strip_prefix('_')?) };
        Some(Name { prefix: &name[..at], time, file_name })
    })
}

/// The name and username in a receipt's first line, `Name: Jane Doe (jdoe)`.
fn signer(receipt: &[u8], prefix: &str) -> Option<(String, String)> {
    let line = receipt.split(|byte| *byte == b'\n').next()?;
    let (text, _) = decode(line);
    let (name, login) = text.split_once(':')?.1.trim().strip_suffix(')')?.rsplit_once('(')?;
    prefix.ends_with(&format!("_{login}")).then(|| (name.trim().to_owned(), login.to_owned()))
}

/// The start that all prefixes share, up to its last underscore.
fn shared_start<'a>(mut names: impl Iterator<Item = &'a Name<'a>>) -> &'a str {
    let shorten = |text: &'a str| text.rfind('_').map_or("", |at| &text[..=at]);
    let first = names.next().map_or("", |name| shorten(name.prefix));
    names.fold(first, |mut title, name| {
        while !name.prefix.starts_with(title) {
            title = shorten(&title[..title.len() - 1]);
        }
        title
    })
}
