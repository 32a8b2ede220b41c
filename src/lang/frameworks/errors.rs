//! Divides what a compiler printed into its errors, and finds the line that each belongs to.

use regex::regex;

use crate::lang::trace::{Place, place_in};
use crate::model::File;

/// One error of a compiler.
pub struct CompileError {
    /// This is `None` if it names none of the files, as a linker's error does.
    pub place: Option<Place>,
    /// All of its lines.
    pub text: String,
}

impl CompileError {
    pub fn lies_in(&self, files: &[File]) -> bool {
        self.place.as_ref().is_some_and(|place| files.iter().any(|it| it.path == place.file))
    }
}

/// An error in a macro or a template belongs to the line in `tests` that uses it, if there is one.
pub fn compile_errors(log: &str, files: &[File], tests: &[File]) -> Vec<CompileError> {
    let starts = regex!(r"^(\S.*?: (fatal )?)?(error|warning)(\[\w+\])?: ");
    let is_a_use = |line: &str| {
        regex!(r"required from here|requested here|in expansion of|expanded from").is_match(line)
    };
    let (mut errors, mut is_in_error, mut user) = (Vec::<CompileError>::new(), false, None);
    for line in log.lines() {
        if let Some(start) = starts.captures(line) {
            is_in_error = &start[3] == "error";
            let place = user.clone().or_else(|| place_in(&start[0], files));
            errors.extend(is_in_error.then(|| CompileError { place, text: String::new() }));
        } else if line.contains(": In ") || line.starts_with("In file") || line.ends_with("scope:")
        {
            (is_in_error, user) = (false, None);
        } else if !is_in_error && is_a_use(line) {
            user = place_in(line, tests).or(user).filter(|_| line.contains("required from"));
        }
        if let Some(last) = errors.last_mut().filter(|_| is_in_error)
            && !regex!(r"^\d+ (error|warning)s?$").is_match(line)
        {
            if is_a_use(line) {
                last.place = place_in(line, tests).or(last.place.take());
            }
            last.text.extend([line, "\n"]);
        }
    }
    errors
}
