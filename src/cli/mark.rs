//! `markwell mark`

use std::path::PathBuf;

use super::output::{self, Status};
use crate::class::{MarksFolder, Shard};
use crate::marking::{self, Class, Desk, Server, Share};
use crate::stop::Stop;
use crate::text::{folded, listed};

pub const EXAMPLES: &str = "\
Examples:
  markwell mark results --as ann
  markwell mark results --as ben --share 2/3 --marks /course/marks
  markwell mark results --status

Afterwards, repeat `markwell grade` to write the grades and the feedback.";

#[derive(clap::Args)]
pub struct Arguments {
    /// The output folder of `markwell grade` or `markwell merge`
    out: PathBuf,
    /// The marker, whose marks go into NAME.csv
    #[arg(long = "as", value_name = "NAME", value_parser = marker, required_unless_present = "status")]
    marker: Option<String>,
    /// Say who has marked what, and what is left, in place of serving the page
    #[arg(long)]
    status: bool,
    /// The folder of the markers' files [default: marks, in the output folder]
    #[arg(long, value_name = "DIR")]
    marks: Option<PathBuf>,
    /// Go through only every N-th student, from the I-th on
    #[arg(long, value_name = "I/N", conflicts_with = "status")]
    share: Option<Shard>,
    /// Go through only this criterion; may be repeated
    #[arg(long = "criterion", value_name = "NAME", conflicts_with = "status")]
    criteria: Vec<String>,
    /// The port on this machine [default: any that is free]
    #[arg(long, value_name = "N", conflicts_with = "status")]
    port: Option<u16>,
}

fn marker(name: &str) -> Result<String, &'static str> {
    let is_tame = |c: char| c.is_alphanumeric() || " -_.@'".contains(c);
    let fits =
        name.starts_with(char::is_alphanumeric) && name.chars().all(is_tame) && name.len() <= 100;
    fits.then(|| name.trim().to_owned()).ok_or("it names a file, so use letters and digits")
}

pub fn run(arguments: &Arguments) -> Result<Status, Stop> {
    let class =
        Class::open(&arguments.out, MarksFolder::of(arguments.marks.as_deref(), &arguments.out))?;
    class.terms.marks.files.iter().flat_map(|file| &file.warnings).for_each(output::warn);
    class.folder.warnings(&arguments.out)?.iter().for_each(output::warn);
    let (Some(marker), false) = (arguments.marker.clone(), arguments.status) else {
        return output::print(&marking::status(&class)).map(|()| Status::Passed);
    };
    let rubric = &class.terms.marks.rubric;
    let criterion = |wanted: &String| {
        let names = rubric.iter().map(|criterion| criterion.name.clone());
        names.clone().find(|name| folded(name) == folded(wanted)).ok_or_else(|| {
            let known = if rubric.is_empty() { "none".to_owned() } else { listed(names, "and") };
            Stop::Usage(format!("there is no criterion {wanted}; the rubric has {known}"))
        })
    };
    let criteria = arguments.criteria.iter().map(criterion).collect::<Result<_, _>>()?;
    let share = Share { students: arguments.share.unwrap_or(Shard::WHOLE), criteria };
    // A folder that cannot be made should show now, and not at the first mark.
    drop(class.folder.hold()?);
    let (server, file) =
        (Server::bind(arguments.port.unwrap_or(0))?, class.folder.file_of(&marker)?);
    let flag = arguments
        .marks
        .as_ref()
        .map(|it| format!(" with --marks {}", it.display()))
        .unwrap_or_default();
    output::print(&format!(
        "Open  {}\nEach mark is saved at once in {}.\nWhen you are done, press Ctrl-C and repeat `markwell grade`{flag}.\n",
        server.address(),
        file.display()
    ))?;
    match server.serve(Desk { class, marker, share })? {}
}
