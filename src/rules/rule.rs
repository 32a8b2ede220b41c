//! The built-in rules, and the checking of any rule.

use std::cell::LazyCell;
use std::collections::HashMap;

use super::header_comment;
use super::own::OwnRule;
use crate::lang::{Code, Construct, Inspection, Language, Subject, memory};
use crate::model::File;
use crate::text::{has_extension, listed, mentions};

/// Something that an assignment forbids or requires in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    NoArrays,
    NoFunctions,
    NoGoto,
    NoContinue,
    NoBreakInLoop,
    SingleReturn,
    NoExit,
    NoWarnings,
    NoLeaks,
    NoMemoryErrors,
    HeaderComment { fields: Vec<String> },
    Own(Box<OwnRule>),
}

impl Rule {
    pub fn all() -> Vec<Rule> {
        let fields = ["Name", "Login", "Student ID", "Section", "TA"].map(String::from).into();
        vec![
            Self::NoArrays,
            Self::NoFunctions,
            Self::NoGoto,
            Self::NoContinue,
            Self::NoBreakInLoop,
            Self::SingleReturn,
            Self::NoExit,
            Self::NoWarnings,
            Self::NoLeaks,
            Self::NoMemoryErrors,
            Self::HeaderComment { fields },
        ]
    }

    pub fn id(&self) -> &str {
        match self {
            Self::NoArrays => "no-arrays",
            Self::NoFunctions => "no-functions",
            Self::NoGoto => "no-goto",
            Self::NoContinue => "no-continue",
            Self::NoBreakInLoop => "no-break-in-loop",
            Self::SingleReturn => "single-return",
            Self::NoExit => "no-exit",
            Self::NoWarnings => "no-warnings",
            Self::NoLeaks => "no-leaks",
            Self::NoMemoryErrors => "no-memory-errors",
            Self::HeaderComment { .. } => "header-comment",
            Self::Own(rule) => &rule.id,
        }
    }

    /// The rule in one sentence.
    pub fn statement(&self) -> String {
        match self {
            Self::NoArrays => "Do not use arrays.",
            Self::NoFunctions => "Do not define any function other than main.",
            Self::NoGoto => "Do not use goto.",
            Self::NoContinue => "Do not use continue.",
            Self::NoBreakInLoop => "Do not use break to leave a loop.",
            Self::SingleReturn => "Use only one return statement, at the end.",
            Self::NoExit => "Do not use exit.",
            Self::NoWarnings => "The program must compile without warnings.",
            Self::NoLeaks => "Free all the memory that you allocate.",
            Self::NoMemoryErrors => "Use only memory that is yours.",
            Self::Own(rule) => return rule.statement(),
            Self::HeaderComment { fields } if fields.is_empty() => "Begin with a comment.",
            Self::HeaderComment { fields } => {
                return format!("Begin with a comment that gives your {}.", listed(fields, "and"));
            }
        }
        .to_owned()
    }

    /// What to do instead, in one sentence.
    pub fn advice(&self) -> &str {
        match self {
            Self::NoArrays => "Keep each value in its own variable, or work it out when needed.",
            Self::NoFunctions => "Move the function's statements into main.",
            Self::NoGoto => "Use a loop to repeat statements and an if to skip them.",
            Self::NoContinue => "Put the rest of the loop's body inside an if.",
            Self::NoBreakInLoop => "Make the reason for stopping part of the loop's condition.",
            Self::SingleReturn => "Use if and else so that every path reaches one final return.",
            Self::NoExit => "Use if and else so that the program reaches the end of main.",
            Self::NoWarnings => "Fix the first warning and compile again, until none is left.",
            Self::NoLeaks => {
                "On every way to the program's end, each malloc needs a free, each new a delete, and each fopen an fclose."
            }
            Self::NoMemoryErrors => {
                "Check each size and index, leave room for the \\0 that ends a string, and do not use a pointer once it has been freed."
            }
            Self::Own(rule) => rule.hint.as_deref().unwrap_or_default(),
            Self::HeaderComment { .. } => {
                "In a comment above your code, write each label, a colon and your answer."
            }
        }
    }

    /// What a built-in rule on syntax forbids.
    fn subject(&self) -> Option<Subject<'static>> {
        Some(match self {
            Self::NoArrays => Subject::Construct(Construct::Array),
            Self::NoFunctions => Subject::Construct(Construct::Function),
            Self::NoGoto => Subject::Construct(Construct::Goto),
            Self::NoContinue => Subject::Construct(Construct::Continue),
            Self::NoBreakInLoop => Subject::BreakInLoop,
            Self::SingleReturn => Subject::EarlyReturn,
            Self::NoExit => Subject::Exit,
            Self::NoWarnings | Self::HeaderComment { .. } | Self::Own(_) => return None,
            Self::NoLeaks | Self::NoMemoryErrors => return None,
        })
    }

    pub fn applies_to(&self, language: &Language) -> bool {
        match self {
            Self::HeaderComment { .. } => language.rules.header_comment.is_some(),
            Self::NoWarnings => language.rules.warnings.is_some(),
            Self::NoLeaks | Self::NoMemoryErrors => memory::can_instrument(language),
            Self::Own(rule) => rule.language.is_none_or(|only| only == language.id),
            _ => language.rules.has_built_in_rules,
        }
    }

    /// Whether it is checked by running the program, and not by reading it.
    pub fn is_on_memory(&self) -> bool {
        matches!(self, Self::NoLeaks | Self::NoMemoryErrors)
    }

    /// Whether the rule reads [`Code::preprocessed`].
    pub fn needs_preprocessor(&self) -> bool {
        !self.is_on_memory() && !matches!(self, Self::NoWarnings | Self::HeaderComment { .. })
    }
}

/// Gives each rule's findings in order, without duplicates. A rule for another language has none.
pub fn check(rules: &[Rule], language: &Language, code: Code<'_>) -> Vec<Inspection> {
    let sources = LazyCell::new(|| running(language, code));
    let support = &language.rules;
    let reader = LazyCell::new(|| support.grammar.map(|(_, read)| read(code, sources.clone())));
    let inspect = |rule: &Rule| match rule {
        _ if !rule.applies_to(language) => None,
        Rule::NoWarnings => Some(support.warnings?(&code)),
        Rule::HeaderComment { fields } => {
            Some(header_comment::check(fields, &code, support.header_comment?))
        }
        Rule::Own(rule) => Some(match (reader.as_deref(), support.grammar) {
            (Some(reader), Some((grammar, _))) => rule.check(reader, grammar, &sources, code.main),
            _ => rule.unchecked(),
        }),
        _ => Some(reader.as_ref()?.find(rule.subject()?)),
    };
    rules.iter().map(|rule| tidy(inspect(rule).unwrap_or_default(), code.files)).collect()
}

/// The student's sources and whatever they include. A test counts only if the program uses it.
fn running<'a>(language: &Language, code: Code<'a>) -> Vec<&'a File> {
    let (hooks, own_headers) = (language.hooks, language.headers.get(..1).unwrap_or_default());
    let is_program = |file: &&File| {
        let is_started = file.path == *code.main || mentions(code.command, file.path.stem());
        (language.is_source(&file.path) || has_extension(&file.path, own_headers))
            && (is_started || !hooks.is_test(file))
    };
    let (mut running, others): (Vec<&File>, Vec<&File>) = code.files.iter().partition(is_program);
    let mut unused: HashMap<&str, Vec<&File>> = HashMap::new();
    others.into_iter().for_each(|file| unused.entry(file.path.file_name()).or_default().push(file));
    let mut users = Vec::from_iter(running.iter().copied().chain(language.sources(code.support)));
    while let Some(user) = users.pop().filter(|_| !unused.is_empty()) {
        let mut needed = hooks.needed_files(user);
        if language.has_class_rules {
            needed.extend(hooks.symbols(user).used.iter().map(|class| hooks.file_for(class)));
        }
        for used in needed.iter().filter_map(|name| unused.remove(name.as_str())) {
            running.extend(&used);
            users.extend(used);
        }
    }
    running.sort_by_key(|file| &file.path);
    running
}

fn tidy(mut found: Inspection, files: &[File]) -> Inspection {
    // After `#line`, a compiler can name a line that does not exist.
    let length = |file| LazyCell::new(move || File::text(file).lines().count());
    let lengths = HashMap::<_, _>::from_iter(files.iter().map(|it| (it.path.as_str(), length(it))));
    for finding in &mut found.findings {
        if let Some(last_line) = lengths.get(finding.file.as_str()) {
            finding.line = finding.line.min(**last_line).max(1);
        }
    }
    found.findings.sort();
    found.findings.dedup();
    found
}
