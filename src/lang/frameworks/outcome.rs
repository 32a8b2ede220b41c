//! What a framework says of one test.

/// The result of a test, or of a file or class of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// What the framework knows it by. That of a file or class starts the ids of its tests.
    pub id: String,
    /// This is `None` for a file or class.
    pub name: Option<String>,
    pub description: String,
    pub weight: Option<f64>,
    pub is_hidden: bool,
    /// What a test has given out of its weight, if it gives partial credit.
    pub score: Option<f64>,
    /// The first thing that went wrong.
    pub failure: Option<Failure>,
    pub printed: Vec<u8>,
}

/// Why a test did not pass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Failure {
    pub status: Status,
    pub message: String,
    /// The file and line of the assertion.
    pub place: Option<(String, usize)>,
    /// What the test expected, and what it got.
    pub values: Option<(String, String)>,
    /// An uncaught error, as its language prints one.
    pub trace: String,
    /// The names that exist where the missing one was looked for.
    pub known: Vec<String>,
}

/// The kind of a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// An assertion does not hold.
    #[default]
    Failed,
    Threw,
    /// The student's code tried to end the process.
    Exited,
    Skipped,
    /// The student's code lacks the name in the message.
    Missing,
    /// The student's code has the syntax error in the trace.
    Uncompiled,
    /// The test reached a function that was cut out, whose number is the message.
    Cut,
}

impl Outcome {
    /// A test from a report, whose id is its name.
    pub(super) fn named(name: String, failure: Option<Failure>) -> Self {
        Self { id: name.clone(), name: Some(name), failure, ..Self::default() }
    }

    /// Whether this is the result of the test `id`, or of a file or class that holds it.
    pub fn covers(&self, id: &str) -> bool {
        if self.name.is_some() { self.id == id } else { id.starts_with(&self.id) }
    }
}

impl Failure {
    pub(super) fn of(status: Status, message: &str) -> Self {
        Self { status, message: message.trim().to_owned(), ..Self::default() }
    }

    /// Moves the two values out of a message in JUnit's words, which many frameworks have taken.
    pub(super) fn take_junit_values(&mut self) {
        let form = regex::regex!(r"(?s)^(.*?)( ==> )?expected: ?<(.*)> but was: ?<(.*)>$");
        if let Some(found) = form.captures(&self.message) {
            self.values.get_or_insert((found[3].to_owned(), found[4].to_owned()));
            self.message = found[1].trim().to_owned();
        }
    }
}
