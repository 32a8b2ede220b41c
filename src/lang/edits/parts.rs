//! The parts of expressions and statements, wherever each grammar keeps them.

use super::tree::{Kind, LOOPS, Node, Syntax};

/// The operators that compare, and those that join conditions.
pub const COMPARING: &[&str] = &["<", "<=", ">", ">=", "==", "!=", "in", "not in", "is", "is not"];
pub const JOINING: &[&str] = &["&&", "||", "and", "or"];

const STATEMENTS: &[Kind] = {
    use Kind::{Block, Break, Continue, Do, For, ForEach, If, Return, Simple, Switch, While};
    &[Block, If, While, Do, For, ForEach, Switch, Return, Break, Continue, Simple]
};

impl<'a> Node<'a> {
    /// The left operand, the operator and the right operand of a binary expression or an assignment.
    pub fn operands(self) -> Option<(Self, Self, Self)> {
        let mut children = self.children();
        let three = (children.next()?, children.next()?, children.next()?);
        (self.is(&[Kind::Binary, Kind::Assign]) && children.next().is_none()).then_some(three)
    }

    /// The text of its first operator, or nothing.
    pub fn operator(self) -> &'a str {
        let has_one = self.is(&[Kind::Binary, Kind::Assign, Kind::Unary, Kind::Update]);
        self.children().find(|it| has_one && it.kind() == Kind::Token).map_or("", Self::text)
    }

    /// What is inside any brackets round it.
    pub fn bare(self) -> Self {
        let inner = self.only(Kind::Brackets).and_then(|it| it.parts().next_back());
        inner.map_or(self, Self::bare)
    }

    /// The nearest ancestor that is not a pair of brackets.
    pub fn user(self) -> Option<Self> {
        self.ancestors().find(|it| it.kind() != Kind::Brackets)
    }

    /// Its text, in brackets unless it binds more tightly than any operator.
    pub fn tight(self) -> String {
        let is_loose =
            self.is(&[Kind::Binary, Kind::Ternary, Kind::Assign]) || self.operator() == "not";
        if is_loose { format!("({})", self.text()) } else { self.text().to_owned() }
    }

    /// The condition of an `if` or a loop, without the statement's own brackets.
    pub fn condition(self) -> Option<Self> {
        let condition = self.get("condition")?;
        let has_brackets = !self.is_python() && !self.is(&[Kind::For, Kind::Ternary]);
        if has_brackets { condition.parts().next_back() } else { Some(condition) }
    }

    /// Whether its truth is what counts: it is a condition, or a clause of one.
    pub fn is_tested(self) -> bool {
        self.user().is_some_and(|user| {
            JOINING.contains(&user.operator())
                || ["!", "not"].contains(&user.operator())
                || (user.kind() != Kind::Switch
                    && user.condition().is_some_and(|it| it.bare() == self))
        })
    }

    /// The loop in whose head it stands.
    pub fn heading(self) -> Option<Self> {
        let own = self.ancestors().find(|it| it.is_statement())?;
        (own.is(LOOPS) && !own.get("body")?.contains(self)).then_some(own)
    }

    /// The name of what a call calls, without its object or its namespace.
    pub fn callee(self) -> Option<Self> {
        let function = self.only(Kind::Call)?.get("function").or_else(|| self.get("name"))?;
        function.descendants().next_back().filter(|it| it.kind() == Kind::Name)
    }

    /// The same as text, or nothing.
    pub fn called(self) -> &'a str {
        self.callee().map_or("", Self::text)
    }

    /// The object whose method a call calls.
    pub fn receiver(self) -> Option<Self> {
        self.get("object").or_else(|| self.get("function")?.only(Kind::Field)?.parts().next())
    }

    pub fn arguments(self) -> Vec<Self> {
        let list = self.get("arguments").filter(|it| it.raw() == "argument_list");
        list.into_iter().flat_map(Self::parts).collect()
    }

    /// The call of which it is an argument.
    pub fn passed_to(self) -> Option<Self> {
        self.parent().filter(|it| it.raw() == "argument_list")?.parent()
    }

    /// What stands between the square brackets of an index.
    pub fn subscript(self) -> Option<Self> {
        let last = self.only(Kind::Index)?.parts().next_back()?;
        if last.raw() == "subscript_argument_list" { last.parts().next() } else { Some(last) }
    }

    /// Whether it is a name that stands for a variable or a constant, and does not declare one.
    pub fn is_variable(self) -> bool {
        let Some(parent) = self.parent().filter(|_| self.kind() == Kind::Name) else {
            return false;
        };
        let declares = ["declarator", "name", "function", "field", "attribute", "label"];
        let lists = ["parameters", "preproc_params", "reference_declarator", "scoped_identifier"];
        !declares.contains(&self.role())
            && !lists.contains(&parent.raw())
            && !parent.is(&[Kind::Break, Kind::Continue])
            && !["dotted_name", "typed_parameter", "labeled_statement"].contains(&parent.raw())
    }

    /// Whether an assignment or an increment changes it.
    pub fn is_written(self) -> bool {
        self.is_child_of(&[Kind::Update])
            || (self.role() == "left" && self.is_child_of(&[Kind::Assign, Kind::ForEach]))
    }

    /// Whether a variable called `name` occurs in it.
    pub fn mentions(self, name: &str) -> bool {
        self.descendants().any(|it| it.text() == name && it.is_variable())
    }

    /// Whether it is a statement that declares nothing.
    pub fn is_statement(self) -> bool {
        let is_a_value = self.kind() == Kind::Switch
            && !self.is_child_of(&[Kind::Block, Kind::Case, Kind::If, Kind::Else])
            && !self.is_child_of(LOOPS);
        self.is(STATEMENTS) && !is_a_value
    }

    /// The expression of a simple statement or of a `return`.
    pub fn expression(self) -> Option<Self> {
        self.parts().next().filter(|_| self.is(&[Kind::Simple, Kind::Return]))
    }

    /// Whether it is a string that stands as a statement, as a docstring does.
    pub fn is_prose(self) -> bool {
        self.kind() == Kind::Simple && self.expression().is_some_and(|it| it.kind() == Kind::Text)
    }

    /// The statements of a block or a case, or else the statement itself.
    pub fn statements(self) -> Vec<Self> {
        let is_label = |it: &Self| it.role() == "value" || it.raw() == "switch_label";
        match self.kind() {
            Kind::Block | Kind::Case => self.parts().filter(|it| !is_label(it)).collect(),
            _ => vec![self],
        }
    }

    /// What an `if` does otherwise: a statement, a block, or Python's next `elif`.
    pub fn otherwise(self) -> Option<Self> {
        let branch =
            if self.raw() == "elif_clause" { self.next() } else { self.get("alternative") }?;
        if branch.kind() == Kind::Else { branch.parts().next_back() } else { Some(branch) }
    }

    /// Whether it is a statement that prints, or in Python one that prompts.
    pub fn prints(self) -> bool {
        const PRINTING: [&str; 8] =
            ["printf", "puts", "putchar", "fputs", "fprintf", "print", "println", "format"];
        let Some(own) = self.only(Kind::Simple).and_then(Self::expression) else { return false };
        let starts_with = |starts: &[&str]| starts.iter().any(|it| own.text().starts_with(it));
        match self.syntax() {
            Syntax::Python => {
                starts_with(&["print", "sys.stdout.write"])
                    || own
                        .descendants()
                        .any(|it| it.called() == "input" && !it.arguments().is_empty())
            }
            Syntax::Java => starts_with(&["System.out."]) && PRINTING.contains(&own.called()),
            _ => PRINTING.contains(&own.called()) || starts_with(&["cout", "std::cout"]),
        }
    }

    /// Whether the statement after this one can be reached from it.
    pub fn can_go_on(self) -> bool {
        match self.kind() {
            Kind::Return | Kind::Break | Kind::Continue => false,
            Kind::Block | Kind::Case => self.statements().into_iter().all(Self::can_go_on),
            Kind::If => {
                [self.get("body"), self.otherwise()].iter().any(|it| it.is_none_or(Self::can_go_on))
            }
            _ => !["throw_statement", "raise_statement"].contains(&self.raw()),
        }
    }
}
