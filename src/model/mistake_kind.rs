//! The kinds of mistake that a line of code can be suspected of.

use serde::{Deserialize, Serialize};

/// What is probably wrong at a line. Its name in kebab case is the `kind` of a suspect in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MistakeKind {
    /// A loop starts or stops in the wrong place.
    Bound,
    /// A loop's counter moves in the wrong way, or not at all.
    Step,
    /// A comparison has the wrong operator.
    Comparison,
    /// `&&` stands for `||`, or a negation is missing or needless.
    Logic,
    /// A condition has a clause that it should not have.
    NeedlessClause,
    /// A condition lacks a test that the program has a function for.
    MissingClause,
    /// `a < b < c` in C, or `x == 1 or 2`.
    ChainedComparison,
    /// `=` stands for `==`.
    AssignmentInCondition,
    /// `==` stands for `=`, or a value is worked out and then not kept.
    UnusedResult,
    /// Strings are compared by their identity.
    StringComparison,
    /// A calculation has the wrong operator or sign.
    Arithmetic,
    /// Brackets are missing, so an operator binds too tightly.
    Precedence,
    /// A value or an index is one too high or too low.
    OffByOne,
    /// A variable starts from the wrong value, or from none.
    StartingValue,
    /// A number, a character or a truth value is wrong.
    Constant,
    /// A fixed value stands where a variable should.
    ConstantForVariable,
    /// One variable, field or named constant stands for another.
    WrongVariable,
    /// One function or macro stands for another.
    WrongFunction,
    /// Two arguments, indexes or operands are the wrong way round.
    Order,
    /// A division drops its fraction, or keeps one that it should drop.
    IntegerDivision,
    /// A type cannot hold the values that it is given.
    Type,
    /// An array or an allocation is too small.
    Size,
    /// An `&` or a `*` is missing or needless.
    Address,
    /// A conversion such as `%d` does not fit its value.
    Conversion,
    /// Input is read or split in the wrong way.
    Input,
    /// A line that was read still ends with its newline.
    KeptNewline,
    /// A way through a function returns nothing.
    MissingReturn,
    /// A function returns too soon, such as in the first turn of a loop.
    MisplacedReturn,
    /// A function returns the wrong thing.
    ReturnValue,
    /// A function prints its result in place of returning it.
    PrintForReturn,
    /// A function does not allow for an empty collection.
    EmptyInput,
    /// A function does not allow for the smallest numbers.
    BaseCase,
    /// A semicolon ends a loop or an `if` before its body.
    StraySemicolon,
    /// A statement is inside a block that it should be outside of, or the other way round.
    Block,
    /// Two statements are in the wrong order.
    StatementOrder,
    /// A `break` is missing, or stands for a `continue`, or the other way round.
    Break,
    /// An `else` is missing or needless.
    Else,
    /// An `if` stands for a loop.
    Repetition,
    /// A function is named and not called.
    Uncalled,
    /// A statement should not be there.
    NeedlessStatement,
    /// A variable keeps its value from the last turn of a loop.
    MissingReset,
    /// `row = row`, where a field was meant.
    SelfAssignment,
    /// A list is changed while it is in use, where a copy was meant.
    SharedList,
    /// A field is `static`, and each object needs its own.
    SharedField,
    /// A prompt or other text is printed that the output should not have.
    ExtraOutput,
    /// The output has the wrong spaces or line breaks.
    Spacing,
    /// The output has the wrong capitals.
    LetterCase,
    /// The output has the wrong punctuation.
    Punctuation,
    /// A text has the wrong words or spelling.
    Wording,
    /// A number is printed with the wrong number of decimals.
    Decimals,
    /// The program crashes at this line.
    Crash,
    /// The line uses memory that it must not.
    Memory,
    /// A variable is read before it is set.
    UnsetVariable,
    /// A loop does not end.
    EndlessLoop,
}

impl MistakeKind {
    /// Whether it concerns only the form of the output, and not the values in it.
    pub fn is_of_format(self) -> bool {
        use MistakeKind::{Decimals, ExtraOutput, LetterCase, Punctuation, Spacing, Wording};
        matches!(self, ExtraOutput | Spacing | LetterCase | Punctuation | Wording | Decimals)
    }
}
