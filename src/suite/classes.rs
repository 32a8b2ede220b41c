//! Checks what a suite asks of Java classes.

use super::error::Result;
use super::scope::Scope;
use super::tooling::Tooling;
use super::values::At;
use super::written::{ClassTable, HoldsTable};
use crate::lang::classes::{Class, Holding, Member};
use crate::model::Points;

/// A Java class that the suite asks for, and what getting it wrong costs.
pub struct ClassRule {
    pub class: Class,
    /// Whether only the cases that need the class are lost without it.
    pub is_optional: bool,
    pub points: Points,
}

pub fn class_rule(scope: &Scope, table: &ClassTable, tooling: &Tooling) -> Result<ClassRule> {
    if !tooling.languages.iter().any(|language| language.has_class_rules) {
        let message = "[[class]] is about Java, which this suite does not take";
        return Err(scope.error(&table.name, message));
    }
    let member = |text: &At<String>| Member::parse(text).map_err(|why| scope.error(text, why));
    let class = Class {
        name: scope.name(&table.name)?,
        kind: table.kind,
        extends: table.extends.clone(),
        implements: table.implements.clone(),
        members: table.members.iter().map(member).collect::<Result<_>>()?,
        holds: table.holds.iter().map(|holds| holding(scope, holds)).collect::<Result<_>>()?,
    };
    Ok(ClassRule { class, is_optional: table.optional, points: table.deduct.unwrap_or_default() })
}

fn holding(scope: &Scope, table: &HoldsTable) -> Result<Holding> {
    let ((Some(pattern), None) | (None, Some(pattern))) = (&table.field, &table.method) else {
        return Err(scope.error(&table.what, "give either `field` or `method`"));
    };
    let names = regex::Regex::new(pattern)
        .map_err(|_| scope.error(pattern, "this is not a valid regular expression"))?;
    Ok(Holding { what: table.what.to_string(), is_method: table.method.is_some(), names })
}
