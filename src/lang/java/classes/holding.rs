//! Checks that shared fields or methods are in the parent class, and only there.

use std::collections::BTreeMap;

use super::hierarchy::{Hierarchy, Id};
use super::member::Visibility;
use super::source::Declared;
use super::wanted::{Holding, Kind};
use crate::lang::code::Finding;

pub fn check(holding: &Holding, holder: Id, types: &Hierarchy<'_>) -> Vec<Finding> {
    let family = Family { holding, holder, types, line: types.lineage(holder).types };
    let mut findings = Vec::from_iter(family.nothing_held());
    let mut additions = Vec::new();
    for (subclass, branch) in types.descendants(holder) {
        let declared = types[subclass].declared().iter();
        let mut matching = declared.filter(|it| family.matches(it)).peekable();
        if matching.peek().is_none() {
            continue;
        }
        let lineage = types.lineage(subclass);
        if !lineage.has_all_members {
            continue;
        }
        let ancestors = lineage.types.get(1..).unwrap_or_default();
        for declared in matching {
            let inherited = family.inherited(declared, ancestors);
            findings.extend(family.declared_again(subclass, declared, &inherited));
            // An outside parent may have obliged each subclass to write the method.
            if inherited.is_empty() && !(holding.is_method && lineage.may_hide(false)) {
                additions.push(Addition { subclass, branch, declared });
            }
        }
    }
    findings.extend(family.copies(&additions));
    findings
}

/// One holding, applied to a class and its descendants.
struct Family<'a> {
    holding: &'a Holding,
    holder: Id,
    types: &'a Hierarchy<'a>,
    /// The holder and its ancestors.
    line: Vec<Id>,
}

/// A matching member that a subclass does not inherit.
struct Addition<'a> {
    subclass: Id,
    /// The holder's direct child through which the subclass descends.
    branch: Id,
    declared: &'a Declared,
}

impl<'a> Family<'a> {
    fn matches(&self, declared: &Declared) -> bool {
        let member = &declared.member;
        member.is_field() != self.holding.is_method
            && !member.is_constructor()
            && !member.modifiers.is_abstract
            && !declared.is_constant()
            && self.holding.names.is_match(&member.name)
    }

    fn is_held(&self, declared: &Declared) -> bool {
        self.matches(declared) && (self.holding.is_method || !declared.member.modifiers.is_static)
    }

    fn nothing_held(&self) -> Option<Finding> {
        let Holding { what, is_method, .. } = self.holding;
        let all = || self.line.iter().flat_map(|&id| self.types[id].declared());
        let may_hide = self.types.lineage(self.holder).may_hide(!is_method);
        if may_hide || all().any(|it| self.is_held(it)) {
            return None;
        }
        let holder = &self.types[self.holder];
        let advice = match all().find(|it| self.matches(it)) {
            Some(shared) => {
                format!("{} is static, so all objects share it", shared.member.name)
            }
            None if *is_method => "it has no such method with a body".to_owned(),
            None => "it has no such field".to_owned(),
        };
        holder.finding(format!("{} must hold {what}, but {advice}.", holder.name))
    }

    /// What `declared` overrides or hides, from the nearest. An interface that only the subclass
    /// implements does not excuse a copy.
    fn inherited(&self, declared: &Declared, ancestors: &[Id]) -> Vec<(Id, &'a Declared)> {
        let types = self.types;
        let is_in_family =
            |id: &&Id| types[**id].kind() != Some(Kind::Interface) || self.line.contains(id);
        (ancestors.iter().filter(is_in_family))
            .flat_map(|&owner| types[owner].declared().iter().map(move |it| (owner, it)))
            .filter(|(_, it)| it.member.clashes_with(&declared.member))
            .collect()
    }

    fn declared_again(
        &self,
        subclass: Id,
        declared: &Declared,
        inherited: &[(Id, &Declared)],
    ) -> Option<Finding> {
        let mut concrete = inherited.iter().take_while(|(_, it)| !it.member.modifiers.is_abstract);
        let (owner, held) = concrete.find(|(id, it)| self.line.contains(id) && self.is_held(it))?;
        let (subclass, parent) = (&self.types[subclass], &self.types[*owner].name);
        let (name, title) = (&subclass.name, declared.member.title());
        let is_private = held.member.modifiers.visibility == Visibility::Private;
        let is_overridable = !is_private && !held.member.modifiers.is_static;
        let advice = if self.holding.is_method && declared.calls_super() {
            return None;
        } else if self.holding.is_method && is_overridable {
            format!("delete it, or call super.{} in it", declared.member.name)
        } else if self.holding.is_method && declared.code != held.code {
            return None;
        } else if is_private {
            format!("delete it and make the one in {parent} protected")
        } else {
            "delete it and use the inherited one".to_owned()
        };
        let message = format!("{name} declares {title} again, which {parent} has; {advice}.");
        subclass.source.finding(declared.line, message)
    }

    fn copies(&self, additions: &[Addition<'_>]) -> Vec<Finding> {
        let mut groups: BTreeMap<_, Vec<&Addition<'_>>> = BTreeMap::new();
        for addition in additions {
            let Declared { member, code, .. } = addition.declared;
            let key = (&member.name, &member.result, &member.parameters, code);
            groups.entry(key).or_default().push(addition);
        }
        let holder = &self.types[self.holder].name;
        let mut findings = Vec::new();
        for group in groups.values() {
            let first = group[0];
            let Some(&second) = group.iter().find(|it| it.branch != first.branch) else { continue };
            for copy in group {
                let other = if copy.branch == first.branch { second } else { first };
                let subclass = &self.types[copy.subclass];
                let message = format!(
                    "{} and {} each declare the same {}; declare it once, in {holder}.",
                    subclass.name,
                    self.types[other.subclass].name,
                    copy.declared.member.title(),
                );
                findings.extend(subclass.source.finding(copy.declared.line, message));
            }
        }
        findings
    }
}
