//! `markwell import`

use std::path::PathBuf;

use clap::ValueEnum;

use super::machine;
use super::output::{self, Status, as_argument};
use crate::import::{self, Imported};
use crate::report::text::{BAD, BOLD, NOTICE, PLAIN, Page};
use crate::stop::Stop;
use crate::text::shell_line;

pub const EXAMPLES: &str = "Examples:
  markwell import kattis problems/sorting sorting
  markwell import kattis sorting.zip week3";

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A Kattis problem package, legacy or current
    Kattis,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// What the package is
    format: Format,
    /// A folder with problem.yaml, or a .zip, .kpp or .tar.gz of one
    package: PathBuf,
    /// The folder for the suite, which must be new or empty
    dir: PathBuf,
    #[command(flatten)]
    machine: machine::Flags,
}

pub fn run(arguments: &Arguments) -> Result<Status, Stop> {
    let Arguments { format: Format::Kattis, package, dir, machine } = arguments;
    let Imported { facts, differences, is_doubtful } =
        import::kattis(package, dir, &|| machine.site(), machine.jobs())?;
    let mut page = Page::default();
    page.say(BOLD, format!("Wrote {}", dir.join("suite.toml").display()));
    for (label, fact) in &facts {
        page.paragraph(&format!("  {label:<11}"), PLAIN, fact);
    }
    page.gap();
    if !differences.is_empty() {
        page.say(NOTICE, "Not as on Kattis:");
    }
    differences.iter().for_each(|difference| page.paragraph("  - ", PLAIN, difference));
    page.gap();
    if is_doubtful {
        page.say(BAD, "An accepted solution fails. Find out why before you grade anyone.");
    }
    let command = format!("markwell audit {}", shell_line(&[as_argument(dir)]));
    page.paragraph("Try its solutions with: ", PLAIN, &command);
    output::print(&page.finish())?;
    Ok(if is_doubtful { Status::Failed } else { Status::Passed })
}
