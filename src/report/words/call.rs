//! Says how a call went wrong, and what to do about it.

use crate::compare::Sort;
use crate::model::ByteSize;
use crate::record::{CallProblem, Shown};

/// `program` is what the submission is called at the start of a sentence.
pub fn sentence(program: &str, problem: &CallProblem) -> String {
    match problem {
        CallProblem::WrongValue { has, wants } => match (&has.text, &wants.text) {
            (Some(one), Some(other))
                if has.sort == wants.sort
                    || [has, wants].iter().any(|it| it.sort == Sort::Nothing) =>
            {
                format!("The call returns {one}, but should return {other}.")
            }
            _ if has.sort == wants.sort => {
                format!("The call returns the wrong {}.", noun(has.sort))
            }
            _ => format!(
                "The call returns {}, but should return {}.",
                described(has),
                described(wants)
            ),
        },
        CallProblem::NotRaised { has, wants } => {
            let has = has.text.clone().unwrap_or_else(|| described(has));
            format!("The call returns {has}, but should raise {wants}.")
        }
        CallProblem::WrongError { has, wants } => {
            format!("The call raises {has}, but should raise {wants}.")
        }
        CallProblem::TooLarge(limit) => {
            format!(
                "The call returns a value that is larger than the output limit of {}.",
                ByteSize(*limit)
            )
        }
        CallProblem::Opaque(what) => {
            format!("What the call returns cannot be compared: it is or holds {what}.")
        }
        CallProblem::Exited(status) => {
            let status = status.map(|it| format!(", with exit status {it},")).unwrap_or_default();
            format!("{program} ended{status} before the call had returned.")
        }
        CallProblem::Missing { name, near } => {
            let near = near.as_ref().map(|it| format!(" Did you call it `{it}`?"));
            format!("{program} does not define `{name}`.{}", near.unwrap_or_default())
        }
        CallProblem::Misfit => format!("{program} compiles, but the call does not fit it."),
        CallProblem::ReadsOnImport => {
            format!(
                "{program} waits for input as soon as it is imported, so no function of it can be called."
            )
        }
        CallProblem::ExitsOnImport => {
            format!("{program} ends as soon as it is imported, so no function of it can be called.")
        }
    }
}

fn noun(sort: Sort) -> &'static str {
    match sort {
        Sort::Nothing => "nothing",
        Sort::Bool => "truth value",
        Sort::Number => "number",
        Sort::Text => "string",
        Sort::Bytes => "byte string",
        Sort::List => "list",
        Sort::Tuple => "tuple",
        Sort::Set => "set",
        Sort::Dict => "dictionary",
        Sort::Object | Sort::Opaque => "object",
    }
}

fn described(Shown { text, sort }: &Shown) -> String {
    match (text, sort) {
        (Some(text), Sort::Nothing | Sort::Opaque) => text.clone(),
        (Some(text), _) => format!("the {} {text}", noun(*sort)),
        (None, Sort::Object | Sort::Opaque) => "an object".to_owned(),
        (None, _) => format!("a {}", noun(*sort)),
    }
}

pub fn advice(problem: &CallProblem) -> Option<&'static str> {
    Some(match problem {
        CallProblem::WrongValue { has: Shown { sort: Sort::Nothing, .. }, .. } => {
            "Check that every way through the function ends in `return` and a value. To print a value is not to return it."
        }
        CallProblem::Exited(_) => {
            "A function hands back its result with `return`, and must not call exit."
        }
        CallProblem::Missing { .. } => {
            "Spell the name exactly as the assignment does, capitals included."
        }
        CallProblem::Misfit => {
            "Compare your declaration with the assignment's: the number and types of the parameters, the type of the result, and words such as static, const and private."
        }
        CallProblem::ReadsOnImport | CallProblem::ExitsOnImport => {
            "Code outside any function runs on import. Put the lines that start your program at the end of the file, indented under the line `if __name__ == \"__main__\":`."
        }
        _ => return None,
    })
}
