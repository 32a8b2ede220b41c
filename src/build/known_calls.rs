//! The calls that a built program can make, and how each is started.

use std::collections::HashMap;

use crate::lang::calls::{Caller, Scope};
use crate::model::Call;
use crate::project::Project;
use crate::record::{Cause, Explanation};

/// What became of the calls that a program was built for.
pub struct Calls {
    pub caller: &'static dyn Caller,
    pub module: Option<String>,
    pub main: Option<String>,
    pub known: HashMap<Call, Result<Start, Explanation>>,
}

/// How one call is started.
#[derive(Clone)]
pub struct Start {
    /// What the driver is asked.
    pub request: String,
    /// The folder of its build within the program's, with a slash before it. As a rule it is empty.
    pub folder: String,
}

impl Calls {
    pub fn start_of(&self, call: &Call, project: &Project) -> Option<Result<Start, Explanation>> {
        if self.caller.compiles_calls() || self.known.contains_key(call) {
            return self.known.get(call).cloned();
        }
        Some(match self.caller.requests(scope(project, &self.module, &self.main), &[(0, call)]) {
            Ok(mut requests) => Ok(Start { request: requests.pop()?, folder: String::new() }),
            Err(reason) => Err(Explanation::of(Cause::Unusable(reason))),
        })
    }
}

pub fn scope<'a>(
    project: &'a Project,
    module: &'a Option<String>,
    main: &'a Option<String>,
) -> Scope<'a> {
    Scope {
        own: &project.sources,
        support: &project.support,
        module: module.as_deref(),
        main: main.as_deref(),
    }
}
