//! The edits that are tried. To add one, write a function that proposes it, and give it a row.

use super::proposal::Proposal;
use super::tree::Kind::{
    self, Assign, Binary, Call, Case, Character, Continue, Declaration, Do, For, ForEach, Function,
    If, Index, Macro, Name, Number, Return, Simple, Ternary, Text, Truth, Unary, Update, While,
};
use super::tree::Syntax::{self, C, Cpp, Java, Python};
use super::tree::{LOOPS, Node};
use super::{Context, blocks, c, conditions, java, numbers, python, returns, texts, variables};
use crate::model::MistakeKind as Mistake;

/// Proposes changes at one node. `None` is the same as none.
type Propose = for<'a> fn(Node<'a>, &Context<'a>) -> Option<Vec<Proposal>>;

/// One sort of edit.
pub struct Rule {
    pub kind: Mistake,
    /// How likely its changes are. Those from 0.9 up are wrong on sight, or are read off the diff.
    pub weight: f32,
    syntaxes: &'static [Syntax],
    on: &'static [Kind],
    pub propose: Propose,
}

impl Rule {
    pub fn applies_to(&self, node: Node<'_>) -> bool {
        node.is(self.on) && self.syntaxes.contains(&node.syntax())
    }
}

const fn rule(
    kind: Mistake,
    weight: f32,
    syntaxes: &'static [Syntax],
    on: &'static [Kind],
    propose: Propose,
) -> Rule {
    Rule { kind, weight, syntaxes, on, propose }
}

const ALL: &[Syntax] = &[C, Cpp, Java, Python];
const BRACED: &[Syntax] = &[C, Cpp, Java];
const C_FAMILY: &[Syntax] = &[C, Cpp];
const HEADED: &[Kind] = &[If, While, For, ForEach];
const VALUES: &[Kind] = &[Name, Call, Binary, Index, Kind::Field];
const JUMPS: &[Kind] = &[Kind::Break, Continue];

#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    rule(Mistake::Comparison,            0.80, ALL,       &[Binary],         conditions::comparison),
    rule(Mistake::Logic,                 0.60, ALL,       &[Binary],         conditions::connective),
    rule(Mistake::Logic,                 0.40, ALL,       &[Unary, Call, Name, Binary], conditions::negation),
    rule(Mistake::Logic,                 0.40, ALL,       &[Ternary],        conditions::branches),
    rule(Mistake::NeedlessClause,        0.45, ALL,       &[Binary],         conditions::needless_clause),
    rule(Mistake::MissingClause,         0.30, ALL,       &[If, Return],     conditions::missing_clause),
    rule(Mistake::ChainedComparison,     0.95, ALL,       &[Binary],         conditions::chain),
    rule(Mistake::AssignmentInCondition, 0.97, BRACED,    &[Assign],         conditions::assignment),
    rule(Mistake::StringComparison,      0.95, BRACED,    &[Binary],         conditions::strings),
    rule(Mistake::Arithmetic,            0.50, ALL,       &[Binary, Assign, Update], numbers::operator),
    rule(Mistake::Arithmetic,            0.45, ALL,       &[Unary, Binary, Name], numbers::sign),
    rule(Mistake::OffByOne,              0.65, ALL,       &[Binary],         numbers::needless_term),
    rule(Mistake::OffByOne,              0.55, ALL,       VALUES,            numbers::off_by_one),
    rule(Mistake::Precedence,            0.45, ALL,       &[Binary],         numbers::precedence),
    rule(Mistake::IntegerDivision,       0.60, ALL,       &[Binary],         numbers::division),
    rule(Mistake::Constant,              0.45, ALL,       &[Number, Truth],  numbers::constant),
    rule(Mistake::Type,                  0.50, BRACED,    &[Name, Index, Unary, Call], numbers::digit),
    rule(Mistake::Type,                  0.45, BRACED,    &[Declaration],    numbers::wider_type),
    rule(Mistake::WrongVariable,         0.40, ALL,       &[Name],           variables::other_variable),
    rule(Mistake::WrongVariable,         0.40, ALL,       &[Call, For, Binary], variables::other_variables),
    rule(Mistake::ConstantForVariable,   0.25, ALL,       &[Number, Character, Name], variables::for_constant),
    rule(Mistake::WrongVariable,         0.28, BRACED,    &[Name, Kind::Field], variables::missing_call),
    rule(Mistake::Bound,                 0.40, BRACED,    LOOPS,             variables::other_bound),
    rule(Mistake::Constant,              0.48, BRACED,    &[Macro, Kind::Other], variables::swapped_constants),
    rule(Mistake::WrongFunction,         0.45, ALL,       &[Call],           variables::other_function),
    rule(Mistake::Order,                 0.33, ALL,       &[Call, Index, Binary, Assign], variables::order),
    rule(Mistake::StartingValue,         0.55, BRACED,    &[Declaration],    variables::first_value),
    rule(Mistake::SelfAssignment,        0.98, ALL,       &[Assign, Declaration], variables::self_assignment),
    rule(Mistake::UnusedResult,          0.92, ALL,       &[Simple],         variables::unused_result),
    rule(Mistake::MissingReset,          0.50, ALL,       LOOPS,             variables::reset),
    rule(Mistake::Step,                  0.85, ALL,       &[While, Do],      variables::missing_step),
    rule(Mistake::StraySemicolon,        0.98, BRACED,    HEADED,            blocks::stray_semicolon),
    rule(Mistake::Block,                 0.42, ALL,       HEADED,            blocks::extent),
    rule(Mistake::Else,                  0.42, ALL,       &[If],             blocks::chaining),
    rule(Mistake::Else,                  0.55, ALL,       &[If],             texts::missing_branch),
    rule(Mistake::Order,                 0.95, BRACED,    &[For],            blocks::head_order),
    rule(Mistake::Break,                 0.40, ALL,       JUMPS,             blocks::other_jump),
    rule(Mistake::Break,                 0.35, ALL,       &[Case, If],       blocks::missing_break),
    rule(Mistake::NeedlessStatement,     0.33, ALL,       &[Simple, Return, If, Kind::Break, Continue], blocks::needless),
    rule(Mistake::Repetition,            0.42, ALL,       &[If],             blocks::repetition),
    rule(Mistake::StatementOrder,        0.25, ALL,       &[Simple, If],     blocks::order),
    rule(Mistake::MisplacedReturn,       0.75, ALL,       &[Return],         returns::misplaced),
    rule(Mistake::MissingReturn,         0.60, ALL,       &[Function],       returns::missing),
    rule(Mistake::MissingReturn,         0.25, ALL,       &[If],             returns::after_a_message),
    rule(Mistake::MissingReturn,         0.80, ALL,       &[Simple],         returns::lost_result),
    rule(Mistake::BaseCase,              0.36, ALL,       &[Function],       returns::base_case),
    rule(Mistake::ReturnValue,           0.30, ALL,       &[Return],         returns::value),
    rule(Mistake::Wording,               0.93, ALL,       &[Text],           texts::aligned),
    rule(Mistake::Logic,                 0.70, ALL,       &[Text],           texts::swapped_answers),
    rule(Mistake::Spacing,               0.91, ALL,       &[Text],           texts::blanks),
    rule(Mistake::ExtraOutput,           0.70, BRACED,    &[Call],           c::needless_conversion),
    rule(Mistake::Decimals,              0.93, ALL,       &[Text, Call],     texts::decimals),
    rule(Mistake::Constant,              0.50, ALL,       &[Character, Text], texts::letter),
    rule(Mistake::ExtraOutput,           0.94, ALL,       &[Simple],         texts::needless_print),
    rule(Mistake::Spacing,               0.70, ALL,       &[Call, For, ForEach, While], texts::line_break),
    rule(Mistake::Address,               0.97, C_FAMILY,  &[Call],           c::address),
    rule(Mistake::Conversion,            0.92, BRACED,    &[Call],           c::conversions),
    rule(Mistake::KeptNewline,           0.80, C_FAMILY,  &[Call],           c::kept_newline),
    rule(Mistake::Address,               0.70, &[Cpp],    &[Kind::Parameter], c::reference),
    rule(Mistake::Size,                  0.35, C_FAMILY,  &[Declaration, Call], c::size),
    rule(Mistake::Precedence,            0.80, C_FAMILY,  &[Macro],          c::macro_brackets),
    rule(Mistake::Input,                 0.70, &[Java, Cpp], &[Simple, Declaration], java::rest_of_line),
    rule(Mistake::SharedField,           0.75, &[Java],   &[Declaration],    java::needless_static),
    rule(Mistake::PrintForReturn,        0.85, &[Python], &[Simple],         python::print_for_return),
    rule(Mistake::EmptyInput,            0.50, &[Python], &[Function],       python::empty_guard),
    rule(Mistake::EmptyInput,            0.75, &[Python], &[Binary],         python::emptiness),
    rule(Mistake::Bound,                 0.70, &[Python], &[ForEach],        python::iterable),
    rule(Mistake::SharedList,            0.45, &[Python], &[ForEach, Assign], python::copy),
    rule(Mistake::Type,                  0.50, &[Python], &[Assign, Binary], python::collection),
    rule(Mistake::Conversion,            0.95, &[Python], &[Text],           python::string),
    rule(Mistake::Uncalled,              0.85, &[Python], &[Name, Kind::Field], python::uncalled),
    rule(Mistake::Input,                 0.60, &[Python], &[Call],           python::reading),
];
