//! `[[rule]]`: one of markwell's source rules by its id, or the instructor's own.

use schemars::JsonSchema;
use serde::Deserialize;

use super::error::Result;
use super::scope::Scope;
use super::tooling::Tooling;
use super::values::At;
use crate::lang::{self, Construct, Language};
use crate::model::Points;
use crate::rules::{self, OwnRule, Rule};
use crate::text::listed;

/// A source rule, and what breaking it costs.
pub struct Deduction {
    pub rule: Rule,
    pub points: Points,
}

/// A rule about the source code.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleTable {
    /// Which rule, such as "no-goto"; with `forbid` or `require`, a name of your own.
    pub id: At<String>,
    /// The points lost for breaking it, however often; 0 by default.
    pub deduct: Option<Points>,
    /// For "header-comment": the labels that the comment must hold.
    pub fields: Option<At<Vec<String>>>,
    /// The program may use none of these.
    pub forbid: Option<ThingsTable>,
    /// The program must use at least one of these.
    pub require: Option<ThingsTable>,
    /// The one language that your own rule is for; by default all.
    pub language: Option<At<String>>,
    /// Your own rule in one sentence.
    pub message: Option<String>,
    /// What to do instead.
    pub hint: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ThingsTable {
    #[serde(default)]
    pub constructs: Vec<Construct>,
    /// Functions and methods, such as "qsort", "os.system" or "Arrays.sort".
    #[serde(default)]
    pub calls: Vec<At<String>>,
    /// Headers, modules, packages and classes, such as "string.h" or "java.util.ArrayList".
    #[serde(default)]
    pub imports: Vec<At<String>>,
    /// A tree-sitter query, whose first capture is reported.
    pub query: Option<At<String>>,
}

pub fn read(scope: &Scope, tables: &[RuleTable], tooling: &Tooling) -> Result<Vec<Deduction>> {
    let languages = &tooling.intended_languages();
    let mut deductions: Vec<Deduction> = Vec::new();
    for table in tables {
        let (id, location) = (table.id.as_str(), scope.at(&table.id));
        let mut rule = match (&table.forbid, &table.require) {
            (None, None) => built_in(scope, table)?,
            (Some(things), None) | (None, Some(things)) => {
                Rule::Own(own_rule(scope, table, things, languages)?.into())
            }
            _ => return Err(location.error("a rule has `forbid` or `require`, not both")),
        };
        if deductions.iter().any(|earlier| earlier.rule.id() == id) {
            return Err(location.error(format!("the rule `{id}` is listed twice")));
        }
        if !languages.iter().any(|language| rule.applies_to(language)) {
            let message = format!("the rule `{id}` applies to none of this suite's languages");
            return Err(location.error(message));
        }
        match (&mut rule, &table.fields) {
            (Rule::HeaderComment { fields }, Some(written)) => fields.clone_from(written),
            (_, Some(written)) => {
                return Err(scope.error(written, "only `header-comment` takes `fields`"));
            }
            (_, None) => {}
        }
        deductions.push(Deduction { rule, points: table.deduct.unwrap_or_default() });
    }
    Ok(deductions)
}

fn built_in(scope: &Scope, table: &RuleTable) -> Result<Rule> {
    let (known, id, location) = (Rule::all(), table.id.as_str(), scope.at(&table.id));
    if table.language.is_some() || table.message.is_some() || table.hint.is_some() {
        let message = "`language`, `message` and `hint` go with `forbid` or `require`";
        return Err(location.error(message));
    }
    known.iter().find(|rule| rule.id() == id).cloned().ok_or_else(|| {
        let message = format!("unknown rule `{id}`; one of your own needs `forbid` or `require`");
        location.error(message).suggest(id, &known.iter().map(Rule::id).collect::<Vec<_>>())
    })
}

fn bare_name(scope: &Scope, name: &At<String>) -> Result<String> {
    let is_allowed = |c: char| c.is_alphanumeric() || "_.$/-+".contains(c);
    let dotted = name.replace("::", ".");
    if dotted.is_empty() || dotted.ends_with('.') || !dotted.chars().all(is_allowed) {
        let message = "give the bare name, such as \"sort\", \"string.h\" or \"java.util\"";
        return Err(scope.error(name, message));
    }
    Ok(name.trim_start_matches(['.', ':']).to_owned())
}

fn own_rule(
    scope: &Scope,
    table: &RuleTable,
    things: &ThingsTable,
    taken: &[&'static Language],
) -> Result<OwnRule> {
    let location = scope.at(&table.id);
    let language = table.language.as_ref().map(|id| scope.language(id)).transpose()?;
    let rule = OwnRule {
        id: scope.name(&table.id)?,
        is_required: table.require.is_some(),
        constructs: things.constructs.clone(),
        calls: things.calls.iter().map(|name| bare_name(scope, name)).collect::<Result<_>>()?,
        imports: things.imports.iter().map(|name| bare_name(scope, name)).collect::<Result<_>>()?,
        query: things.query.as_ref().map(|query| query.to_string()),
        language: language.map(|language| language.id),
        message: table.message.clone(),
        hint: table.hint.clone(),
    };
    let languages = language.map_or(taken.to_vec(), |only| vec![only]);
    let name_the_language = "say which language the rule is for, as in language = \"python\"";
    if languages.iter().all(|language| language.rules.grammar.is_none()) {
        let readable = listed(lang::with_grammar().map(|language| language.title), "and");
        return Err(location.error(format!("your own rules can be for {readable}")));
    }
    if let Some(query) = &things.query {
        let [language] = languages[..] else {
            let error = scope.error(query, "a query fits only one language");
            return Err(error.help(name_the_language));
        };
        rules::validate_query(query, language)
            .map_err(|why| scope.error(query, format!("this query cannot be used: {why}")))?;
    } else if rule.is_required && rule.constructs.is_empty() && languages.len() > 1 {
        let error = location.error("this requires the same names of programs in every language");
        return Err(error.help(name_the_language));
    } else if rule.calls.is_empty() && rule.imports.is_empty() {
        if rule.constructs.is_empty() {
            let message = "this rule names no `constructs`, `calls`, `imports` or `query`";
            return Err(location.error(message));
        }
        let lacks =
            |it: &&&Language| rule.constructs.iter().all(|each| it.rules.lacks.contains(each));
        if rule.is_required
            && let Some(language) = languages.iter().find(lacks)
        {
            let message = format!("no program in {} could keep this rule", language.id);
            return Err(location.error(message).help(name_the_language));
        }
    }
    Ok(rule)
}
