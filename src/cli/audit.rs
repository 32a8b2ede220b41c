//! `markwell audit`

use std::path::PathBuf;

use super::machine;
use super::output::{self, Status};
use crate::audit::{audit, report};
use crate::explain::Oracle;
use crate::stop::Stop;
use crate::suite::{self, SuiteError};

pub const EXAMPLES: &str = "Examples:
  markwell audit suite.toml
  markwell audit sokoban --solutions last-year --verbose";

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in assignment's name, a suite's .toml file, or a folder with suite.toml
    suite: PathBuf,
    /// A folder whose `right` and `wrong` hold solutions, in place of the suite's
    #[arg(long, value_name = "DIR")]
    solutions: Option<PathBuf>,
    /// Say what stops each program, and list every spare case
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    machine: machine::Flags,
}

pub fn run(arguments: &Arguments) -> Result<Status, Stop> {
    let suite = output::load_suite(&arguments.suite)?;
    let [right, mut wrong] = match (&arguments.solutions, &suite.solutions) {
        (Some(folder), _) => suite::list_solutions(folder, None)?,
        (None, Some(named)) => suite::list_solutions(&named.path, Some(&named.location))?,
        (None, None) => Default::default(),
    };
    for path in suite.mistakes.iter().map(|mistake| &mistake.solution.path) {
        if !wrong.iter().any(|listed| listed.canonicalize().ok() == path.canonicalize().ok()) {
            wrong.push(path.clone());
        }
    }
    let mut site = arguments.machine.site().for_suite(&suite);
    let folder = arguments.solutions.as_ref().and_then(|folder| folder.canonicalize().ok());
    site.host.private.extend(folder);
    let oracle = Oracle::new(&suite, &site);
    if oracle.built_in_mistakes() + right.len() + wrong.len() == 0 {
        let error = SuiteError::new(format!("the suite {} has no solutions to try", suite.name));
        let help = "put some in solutions/wrong and solutions/right, beside the suite";
        return Err(error.help(help).into());
    }
    let audit = audit(&oracle, arguments.machine.jobs(), &right, &wrong);
    machine::mention_fallback(&site);
    let audit = audit?;
    if !audit.faults.is_empty() {
        super::bless::warn_if_stale(&suite, arguments.machine.jobs());
    }
    output::print(&report::text(&audit, &suite, arguments.verbose))?;
    Ok(Status::passed_if(audit.passes()))
}
