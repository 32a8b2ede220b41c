//! Whether the reference passes its own suite. The answer is stored, as a student's result is.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use super::graded::Tools;
use super::machine::Machine;
use super::plan::Plan;
use super::store::Store;
use crate::bless::{self, Stale};
use crate::sandbox::Site;
use crate::stop::Stop;
use crate::suite::{Storage, Suite};

const REFERENCE: &str = "reference.json";

#[derive(Serialize, Deserialize)]
struct Checked {
    setting: Fingerprint,
    tools: Tools,
    stale: Option<Stale>,
}

/// As [`bless::stale`], but runs nothing if nothing has changed. `markwell` is this very binary.
pub fn stale(
    store: &Store,
    suite: &Suite,
    site: &Site,
    markwell: &Path,
    jobs: usize,
) -> Result<Option<Stale>, Stop> {
    if suite.reference.is_none() || suite.storage != Storage::Disk {
        return Ok(None);
    }
    let machine = Machine::examine(markwell, site, &suite.tooling.exposed(), store)?;
    let setting = Plan::of(suite).setting_of_reference(&machine.fingerprint);
    if let Some(checked) = store.load::<Checked>(REFERENCE)?
        && checked.setting == setting
        && machine.still_has(&checked.tools)
    {
        return Ok(checked.stale);
    }
    let site = site.for_one_of_many();
    let Ok(stale) = bless::stale(suite, &site, jobs) else { return Ok(None) };
    let checked = Checked { setting, tools: machine.tools(site.host.lookups.asked()), stale };
    store.save(REFERENCE, &checked)?;
    machine.remember(store)?;
    Ok(checked.stale)
}
