//! Finds the student's lines in what an instrumented program reports.

use std::path::Path;

use regex::regex;

use crate::lang::trace::Place;
use crate::model::File;
use crate::text::resolve_dots;

/// How the sanitizer is to print a frame: its number, its library or program, and its line.
pub const FRAME_FORMAT: &str = "    #%n [%m] %L";

/// The files of the program that a log speaks of.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub own: &'a [File],
    pub support: &'a [File],
}

impl Sources<'_> {
    /// The student's line that a frame is at, if it is at one.
    pub fn of_frame(self, frame: &str) -> Option<Place> {
        let (module, location) = frame.split_once("] ")?;
        // The C library has files such as `strlen.c` too.
        let is_runtime = regex!(r"/(libc[.-]|libstdc\+\+\.|libc\+\+|ld-|libasan\.|libm\.)[^/]*$");
        self.place(location).filter(|_| !is_runtime.is_match(module))
    }

    /// The student's line that `FILE:LINE` stands for, if it is one. The path starts wherever the
    /// compiler was called, and the build may have copied the file.
    pub fn place(self, location: &str) -> Option<Place> {
        let found = regex!(r"^(?:/submission/)?(?:\.\.?/)*([^/].*?):(\d+)").captures(location)?;
        let path = resolve_dots(&found[1])?;
        let name = path.rsplit('/').next()?;
        // markwell's own drivers lie in a folder that begins with a dot.
        let is_drivers = path.starts_with('.');
        let namesakes = self.support.iter().chain(self.own).enumerate();
        let namesakes = namesakes.filter(|(_, file)| file.path.file_name() == name && !is_drivers);
        let (index, file) = namesakes.min_by_key(|(_, file)| {
            (file.path.as_str() != path, !Path::new(file.path.as_str()).ends_with(&path))
        })?;
        let place = Place { file: file.path.clone(), line: found[2].parse().ok()? };
        (index >= self.support.len()).then_some(place)
    }
}
