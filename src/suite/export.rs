//! Writes a generated case as the TOML that an author would write for it.

use std::str::{Utf8Error, from_utf8};

use super::case::Case;
use crate::compare::Mode;

/// Fails if the case holds bytes that TOML cannot.
pub fn to_toml(case: &Case, name: &str) -> Result<String, Utf8Error> {
    let line =
        |key: &str, bytes: &[u8]| Ok(format!("{key} = {}\n", toml::Value::from(from_utf8(bytes)?)));
    if let Some(called) = case.called() {
        let keys = [("name", name.to_owned())].into_iter().chain(called.keys());
        return Ok("[[case]]\n".to_owned()
            + &keys.map(|(key, it)| line(key, it.as_bytes())).collect::<Result<String, _>>()?);
    }
    let (input, answer) = case.first();
    let mut text =
        format!("[[case]]\n{}{}", line("name", name.as_bytes())?, line("stdin", &input.stdin)?);
    if let Some(answer) = answer
        && let Some(stdout) = answer.text()
    {
        text += &line("stdout", stdout)?;
        if answer.comparison.mode == Mode::Regex {
            text += "compare = \"regex\"\n";
        }
        if let Some(example) = &answer.example {
            text += &line("example", example.as_bytes())?;
        }
    }
    if case.starts().any(|(_, exit)| exit.is_none()) {
        text += "exit = \"any\"\n";
    }
    let inputs = input.files.iter().map(|file| ("input_file", &file.path, &file.bytes[..]));
    let outputs = case.runs().iter().flat_map(|run| &run.output_files);
    let outputs =
        outputs.filter_map(|file| Some(("output_file", &file.name, file.answer.as_ref()?.text()?)));
    for (table, path, bytes) in inputs.chain(outputs) {
        let (name, contents) = (line("name", path.as_str().as_bytes())?, line("text", bytes)?);
        text += &format!("\n[[case.{table}]]\n{name}{contents}");
    }
    Ok(text)
}
