//! `markwell new`

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use super::output::{self, Status};
use crate::report::text::{BOLD, GOOD, PLAIN, Page};
use crate::stop::Stop;
use crate::suite::built_in_names;
use crate::text::{count, shell_line};
use crate::{atomic, scaffold};

pub const EXAMPLES: &str = "Examples:\n  markwell new lab1\n  markwell new lab2 --template pytest\n  markwell new project3 --from sokoban";

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write to; nothing in it is overwritten
    dir: PathBuf,
    /// Copy this built-in assignment instead of the small example
    #[arg(long, value_name = "SUITE", value_parser = PossibleValuesParser::new(built_in_names()))]
    from: Option<String>,
    /// The kind of example to start from
    #[arg(long, value_name = "KIND", conflicts_with = "from", value_parser = PossibleValuesParser::new(scaffold::TEMPLATES.iter().map(|it| it.0)))]
    template: Option<String>,
}

pub fn run(Arguments { dir, from, template }: &Arguments) -> Result<Status, Stop> {
    let files = from
        .as_deref()
        .map_or_else(|| Ok(scaffold::example(template.as_deref())), scaffold::copy_of)?;
    let wrong = files.iter().filter_map(|(path, _)| {
        path.ancestors().find(|it| it.parent() == Some(Path::new("solutions/wrong")))
    });
    let program = dir.join(wrong.min().unwrap_or(Path::new("starter")));
    let files: scaffold::Files =
        files.into_iter().map(|(name, bytes)| (dir.join(name), bytes)).collect();
    // Half a suite among other files would be worse than none.
    let is_taken = |path: &&Path| path.is_symlink() && !path.is_dir() || path.is_file();
    if let Some(taken) = files.iter().find_map(|(path, _)| path.ancestors().find(is_taken)) {
        return Err(Stop::about(taken, "already exists, so nothing was written"));
    }
    atomic::write_all(files.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice())))?;

    let mut suite = output::as_argument(dir);
    // A bare built-in name would mean the built-in suite.
    if built_in_names().contains(&suite.as_str()) {
        suite.insert_str(0, "./");
    }
    let mut page = Page::default();
    let written = count(files.len(), "file");
    page.say(GOOD, format!("Wrote a working suite of {written} to {}.", dir.display()));
    let program = output::as_argument(&program);
    let edit =
        format!("Edit {}, then write the expected outputs:", dir.join("suite.toml").display());
    for (step, words) in [
        ("See what a student sees:", &["check", &suite, &program][..]),
        (&edit, &["bless", &suite]),
        ("Find out which wrong programs get through:", &["audit", &suite]),
    ] {
        page.section(PLAIN, step);
        page.line(&[(BOLD, &format!("  markwell {}", shell_line(words)))]);
    }
    output::print(&page.finish()).map(|()| Status::Passed)
}
