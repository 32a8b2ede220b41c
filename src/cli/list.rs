//! `markwell list`

use std::path::Path;

use super::output::{self, Status};
use crate::report::text::{PLAIN, Page};
use crate::stop::Stop;
use crate::suite;

pub fn run() -> Result<Status, Stop> {
    let names = suite::built_in_names();
    let columns = names.iter().map(|name| name.len()).max().unwrap_or(0) + 2;
    let mut page = Page::default();
    for name in names {
        let suite = suite::load(Path::new(name))?;
        page.paragraph(&format!("{name:columns$}"), PLAIN, &suite.description);
    }
    output::print(&page.finish()).map(|()| Status::Passed)
}
