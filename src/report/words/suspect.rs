//! The words for each kind of mistake that a line can be suspected of.

use crate::model::MistakeKind;
use crate::record::Suspect;

/// The words for one kind of mistake.
pub struct Mistake {
    /// Completes "One small change to ...".
    pub place: &'static str,
    /// It follows the caret. It says what to think about, and never what to write.
    pub question: &'static str,
    /// What staff read above the students who share it.
    pub heading: &'static str,
}

pub fn mistake(kind: MistakeKind) -> Mistake {
    use MistakeKind::*;
    let (place, question, heading) = match kind {
        Bound => (
            "this loop",
            "what are the first and the last value in this loop?",
            "a loop starts or stops in the wrong place",
        ),
        Step => (
            "this loop",
            "how does the counter change in each turn?",
            "a loop's counter takes the wrong step",
        ),
        Comparison => (
            "this comparison",
            "for exactly which values should this be true?",
            "a comparison has the wrong operator",
        ),
        Logic => (
            "this condition",
            "when is this true, and when should it be?",
            "a condition has the wrong logic",
        ),
        NeedlessClause => (
            "this condition",
            "what does each part of this condition rule out?",
            "a condition has a needless clause",
        ),
        MissingClause => {
            ("this condition", "what else must be true here?", "a condition lacks a clause")
        }
        ChainedComparison => (
            "this condition",
            "which part is worked out first, and what does it give?",
            "a condition chains its comparisons",
        ),
        AssignmentInCondition => (
            "this condition",
            "what does this do to the variable?",
            "a condition assigns in place of comparing",
        ),
        UnusedResult => (
            "this statement",
            "where does the result of this go?",
            "a result is worked out and not kept",
        ),
        StringComparison => (
            "this comparison",
            "does this look at the characters of the strings?",
            "strings are compared by identity",
        ),
        Arithmetic => (
            "this calculation",
            "work out one case by hand: do you get the same?",
            "a calculation has the wrong operator or sign",
        ),
        Precedence => {
            ("this expression", "which operator is applied first?", "an operator binds too tightly")
        }
        OffByOne => (
            "this value",
            "trace a small case by hand: is this exactly right?",
            "a value or an index is off by one",
        ),
        StartingValue => (
            "this starting value",
            "what must this hold before it is first used?",
            "a variable starts from the wrong value",
        ),
        Constant => ("this value", "where does this value come from?", "a constant is wrong"),
        ConstantForVariable => (
            "this value",
            "is this the same for every input?",
            "a fixed value stands for a variable",
        ),
        WrongVariable => {
            ("this line", "what does this name hold at this point?", "the wrong variable is used")
        }
        WrongFunction => {
            ("this call", "what exactly does this call do?", "the wrong function is called")
        }
        Order => {
            ("this line", "which of these plays which part?", "two values are the wrong way round")
        }
        IntegerDivision => (
            "this calculation",
            "what happens to the fraction here?",
            "a division drops or keeps its fraction wrongly",
        ),
        Type => (
            "this line",
            "which type is this, and does it hold what you mean?",
            "a value has the wrong type",
        ),
        Size => (
            "this size",
            "how much must fit in here, at most?",
            "an array or an allocation is too small",
        ),
        Address => (
            "this line",
            "is this a value, or the place where one is kept?",
            "a value and its address are mixed up",
        ),
        Conversion => (
            "this format",
            "what does this format make of its values?",
            "a format does not fit its values",
        ),
        Input => (
            "this line",
            "what exactly does this take from the input?",
            "the input is read in the wrong way",
        ),
        KeptNewline => (
            "this line",
            "what is the last character of the line that was read?",
            "a line keeps its newline",
        ),
        MissingReturn => (
            "this function",
            "what does the caller get when it comes this way?",
            "a function can end with no result",
        ),
        MisplacedReturn => (
            "this function",
            "how much of the work is done when this returns?",
            "a function returns too soon",
        ),
        ReturnValue => (
            "this function",
            "what should the caller get here?",
            "a function returns the wrong thing",
        ),
        PrintForReturn => (
            "this function",
            "what does the caller get from this function?",
            "a function prints in place of returning",
        ),
        EmptyInput => (
            "this function",
            "what happens here when there are no items?",
            "an empty collection is not allowed for",
        ),
        BaseCase => (
            "this function",
            "what happens here for the smallest values?",
            "a function lacks a base case",
        ),
        StraySemicolon => (
            "this statement",
            "which statement does this control?",
            "a stray semicolon ends a loop or an if",
        ),
        Block => (
            "this block",
            "when, and how often, should this run?",
            "a statement is in the wrong block",
        ),
        StatementOrder => (
            "these statements",
            "what has already happened when this runs?",
            "two statements are in the wrong order",
        ),
        Break => (
            "this block",
            "which line runs next after this one?",
            "a break or a continue is missing or wrong",
        ),
        Else => (
            "this branch",
            "in which cases does this branch run?",
            "an else is missing or needless",
        ),
        NeedlessStatement => {
            ("this statement", "what is this statement for?", "a statement should not be there")
        }
        Repetition => (
            "this statement",
            "is once always enough?",
            "something is done once that should be repeated",
        ),
        Uncalled => (
            "this expression",
            "is this a function, or what it returns?",
            "a function is named and not called",
        ),
        MissingReset => (
            "this loop",
            "what is left over from the turn before?",
            "a variable keeps its value from the last turn",
        ),
        SelfAssignment => (
            "this assignment",
            "which variable gets the value here?",
            "a local variable is set in place of a field",
        ),
        SharedList => (
            "this line",
            "what else is using this list when it changes?",
            "a list is changed while it is in use",
        ),
        SharedField => (
            "this field",
            "how many of these are there, when there are two objects?",
            "all objects share one field",
        ),
        ExtraOutput => (
            "this line",
            "does the expected output have this text?",
            "a prompt or other unwanted text is printed",
        ),
        Spacing => (
            "this print",
            "where do the spaces and line breaks belong?",
            "the output has the wrong spaces or line breaks",
        ),
        LetterCase => {
            ("this text", "which letters should be capitals?", "the output has the wrong capitals")
        }
        Punctuation => (
            "this text",
            "which punctuation does the expected output have?",
            "the output has the wrong punctuation",
        ),
        Wording => (
            "this text",
            "is this the expected text, letter for letter?",
            "the output has the wrong words or spelling",
        ),
        Decimals => (
            "this print",
            "how many decimals does the expected output have?",
            "a number has the wrong decimals",
        ),
        Crash => {
            ("this line", "which values does this line get when it fails?", "the program crashes")
        }
        Memory => (
            "this line",
            "which memory does this use, and is it yours to use?",
            "memory is misused",
        ),
        UnsetVariable => (
            "this line",
            "where does this get its first value?",
            "a variable is read before it is set",
        ),
        EndlessLoop => {
            ("this loop", "what has to change for this loop to end?", "a loop does not end")
        }
    };
    Mistake { place, question, heading }
}

/// The words for the mistake at a line. A semicolon is told by the statement that it ends.
pub fn mistake_at(suspect: &Suspect) -> Mistake {
    let usual = mistake(suspect.kind);
    let [before, ..] = suspect.pieces();
    let mut words = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_');
    let keyword = words.find(|word| ["for", "while", "if", "else"].contains(word));
    match (suspect.kind, keyword) {
        (MistakeKind::StraySemicolon, Some("for" | "while")) => {
            Mistake { place: "this loop", question: "what does this loop repeat?", ..usual }
        }
        _ => usual,
    }
}
