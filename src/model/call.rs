//! A call of the student's code, in the submission's own language.

/// Statements to run, and then an expression whose value is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Call {
    pub setup: String,
    pub expression: String,
    /// The names in it that the student was to define, if they are known. No library may answer for one.
    pub defines: Vec<String>,
}

impl Call {
    pub fn new(setup: &str, expression: &str) -> Self {
        // The first line's indent may be that of all the lines.
        let lines = setup.lines().skip_while(|line| line.trim().is_empty());
        let setup = Vec::from_iter(lines).join("\n").trim_end().to_owned();
        let expression = expression.trim().trim_end_matches(';').trim_end().to_owned();
        Self { setup, expression, defines: Vec::new() }
    }

    /// The call that a generator printed: its last line, after any lines of setup.
    pub fn read(printed: &[u8]) -> Self {
        let printed = String::from_utf8_lossy(printed);
        let (setup, expression) = printed.trim_end().rsplit_once('\n').unwrap_or(("", &printed));
        Self::new(setup, expression)
    }

    /// The call as a generator would print it.
    pub fn text(&self) -> String {
        let Self { setup, expression, .. } = self;
        if setup.is_empty() {
            format!("{expression}\n")
        } else {
            format!("{setup}\n{expression}\n")
        }
    }
}
