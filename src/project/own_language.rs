//! The commands of a language that the suite defines, for one program's files.

use crate::lang::{BuildRequest, Language};
use crate::model::Unusable;
use crate::suite::{CommandLine, Commands};

const MAIN: &str = "{main}";
const SOURCES: &str = "{sources}";

/// `commands` with the program's files in place of `{main}` and `{sources}`.
pub fn fill(
    commands: &Commands,
    language: &Language,
    request: &BuildRequest<'_>,
) -> Result<Commands, Unusable> {
    let main = || Ok(language.hooks.main_file(language, request)?.as_argument());
    let sources = Vec::from_iter(language.sources(request.files).map(|it| it.path.as_argument()));
    // No path holds a NUL, which is all that cannot be quoted.
    let quoted =
        |words: &[String]| shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    let fill_line = |line: &CommandLine| -> Result<CommandLine, Unusable> {
        Ok(match line {
            CommandLine::Shell(text) => {
                let main = if text.contains(MAIN) { quoted(&[main()?]) } else { String::new() };
                let parts = text.split(SOURCES).map(|part| part.replace(MAIN, &main));
                CommandLine::Shell(Vec::from_iter(parts).join(&quoted(&sources)))
            }
            CommandLine::Words(words) => {
                let fill_word = |word: &String| match word.as_str() {
                    SOURCES => Ok(sources.clone()),
                    _ if word.contains(MAIN) => main().map(|main| vec![word.replace(MAIN, &main)]),
                    _ => Ok(vec![word.clone()]),
                };
                CommandLine::Words(
                    words.iter().map(fill_word).collect::<Result<Vec<_>, _>>()?.concat(),
                )
            }
        })
    };
    let build = commands.build.as_ref().map(fill_line).transpose()?;
    Ok(Commands { build, run: fill_line(&commands.run)? })
}
