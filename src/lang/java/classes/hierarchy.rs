//! The student's and the course's types together, and how they descend from one another.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Index;
use std::rc::Rc;

use super::reading;
use super::source::{Type, simple_name, split_name};
use super::wanted::Class;
use crate::model::File;

/// These bounds lie far beyond any coursework, and keep the work on a generated file near linear.
const MAX_LINEAGE_SIZE: usize = 2000;
const MAX_NAMESAKES: usize = 50;

/// Parents that pass on nothing but what every object has.
const EMPTY_PARENTS: [&str; 3] = ["Object", "Serializable", "Cloneable"];

/// The usual parents that need no import.
const JAVA_LANG: &str = "AutoCloseable CharSequence Comparable Error Exception Iterable Number \
    Runnable RuntimeException Thread Throwable";

/// A type's place in its [`Hierarchy`].
pub type Id = usize;

/// Every type of the student's and the course's files, linked to its parents.
pub struct Hierarchy<'a> {
    types: Vec<Type>,
    /// For each type, its superclass first.
    parents: Vec<Vec<Parent>>,
    by_name: BTreeMap<String, Vec<Id>>,
    classes: &'a [Class],
}

/// A superclass or an interface that a type names.
pub struct Parent {
    pub name: String,
    pub is_superclass: bool,
    pub origin: Origin,
}

/// Where a parent is declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Declared(Id),
    /// Java's library, which descends from nothing in the program.
    Library,
    Unknown,
}

/// A type and all that it descends from.
pub struct Lineage<'p> {
    /// The type itself, then its superclasses from the nearest, then interfaces.
    pub types: Vec<Id>,
    pub parents: Vec<&'p Parent>,
    /// Whether every header and every member of `types` was read.
    pub has_all_headers: bool,
    pub has_all_members: bool,
}

impl Lineage<'_> {
    /// The parents whose source is not at hand.
    pub fn outsiders(&self) -> impl Iterator<Item = &Parent> {
        self.parents.iter().copied().filter(|parent| {
            !matches!(parent.origin, Origin::Declared(_))
                && !EMPTY_PARENTS.contains(&parent.name.as_str())
        })
    }

    /// Whether there may be members that were not read. No interface gives an instance field.
    pub fn may_hide(&self, is_instance_field: bool) -> bool {
        !self.has_all_members || self.outsiders().any(|it| it.is_superclass || !is_instance_field)
    }
}

impl<'a> Hierarchy<'a> {
    pub fn read(classes: &'a [Class], student: &[File], support: &[File]) -> Self {
        let student = student.iter().filter(|file| file.namesake_in(support).is_none());
        let files = support.iter().map(|file| (file, true)).chain(student.map(|it| (it, false)));
        let mut types: Vec<Type> = files
            .filter(|(file, _)| file.path.extension() == Some("java"))
            .flat_map(|(file, is_support)| reading::types(file, is_support))
            .collect();

        // Of several copies, the likeliest counts: not `old/Pawn.java` or `Pawn (1).java`.
        types.sort_by_key(|it| {
            let depth = it.source.path.as_str().matches('/').count();
            (!it.source.is_support, it.outer.is_some(), it.source.stem() != it.name, depth)
        });
        let mut seen = BTreeSet::new();
        types.retain(|it| {
            seen.insert((it.source.package.clone(), it.outer.clone(), it.name.clone()))
        });

        let mut by_name: BTreeMap<String, Vec<Id>> = BTreeMap::new();
        for (id, declared) in types.iter().enumerate() {
            by_name.entry(declared.name.clone()).or_default().push(id);
        }
        let mut hierarchy = Self { types, parents: Vec::new(), by_name, classes };
        hierarchy.parents = hierarchy.types.iter().map(|it| hierarchy.parents_of(it)).collect();
        hierarchy
    }

    pub fn all(&self) -> impl Iterator<Item = (Id, &Type)> {
        self.types.iter().enumerate()
    }

    /// The type that a suite means by `name`, even if it is in the wrong package.
    pub fn find(&self, name: &str) -> Option<Id> {
        let (qualifier, name) = split_name(name);
        self.named(name).min_by_key(|&id| !self[id].is_within(qualifier))
    }

    /// Whether the suite asks for a class of this simple name.
    pub fn is_asked_for(&self, name: &str) -> bool {
        self.classes.iter().any(|class| simple_name(&class.name) == name)
    }

    pub fn parents(&self, id: Id) -> &[Parent] {
        &self.parents[id]
    }

    pub fn lineage(&self, id: Id) -> Lineage<'_> {
        let (types, parents) = (Vec::new(), Vec::new());
        let mut lineage = Lineage { types, parents, has_all_headers: true, has_all_members: true };
        let mut seen = BTreeSet::from([id]);
        let mut pending = VecDeque::from([id]);
        let mut size = 0;
        while let Some(id) = pending.pop_front() {
            size += 1 + self[id].declared().len() + self.parents[id].len();
            if size > MAX_LINEAGE_SIZE {
                return Lineage { has_all_headers: false, has_all_members: false, ..lineage };
            }
            lineage.types.push(id);
            lineage.has_all_headers &= self[id].header.is_some();
            lineage.has_all_members &= self[id].members.is_some();
            for parent in &self.parents[id] {
                lineage.parents.push(parent);
                match parent.origin {
                    Origin::Declared(up) if seen.insert(up) => match parent.is_superclass {
                        true => pending.push_front(up),
                        false => pending.push_back(up),
                    },
                    _ => {}
                }
            }
        }
        lineage
    }

    /// Each type below `id`, with the direct child of `id` through which it descends.
    pub fn descendants(&self, id: Id) -> BTreeMap<Id, Id> {
        let mut children = vec![Vec::new(); self.types.len()];
        for (child, parents) in self.parents.iter().enumerate() {
            for parent in parents {
                if let Origin::Declared(parent) = parent.origin {
                    children[parent].push(child);
                }
            }
        }
        let mut found = BTreeMap::new();
        let mut pending: Vec<(Id, Id)> = children[id].iter().map(|&it| (it, it)).collect();
        while let Some((next, branch)) = pending.pop() {
            if next != id && !found.contains_key(&next) {
                found.insert(next, branch);
                pending.extend(children[next].iter().map(|&child| (child, branch)));
            }
        }
        found
    }

    fn named(&self, name: &str) -> impl Iterator<Item = Id> {
        self.by_name.get(name).into_iter().flatten().copied().take(MAX_NAMESAKES)
    }

    fn parents_of(&self, child: &Type) -> Vec<Parent> {
        let Some(header) = &child.header else { return Vec::new() };
        let superclass = header.superclass.iter().map(|name| (name, true));
        let written = superclass.chain(header.interfaces.iter().map(|name| (name, false)));
        let parent = |(name, is_superclass): (&String, bool)| Parent {
            name: simple_name(name).to_owned(),
            is_superclass,
            origin: self.origin(name, child),
        };
        written.map(parent).collect()
    }

    /// Follows Java's order: the same file, an import by name, the same package, then the rest.
    fn origin(&self, written: &str, child: &Type) -> Origin {
        let (qualifier, name) = split_name(written);
        let source = &child.source;
        let imports = || source.imports.iter().take(MAX_LINEAGE_SIZE).map(|it| split_name(it));
        let is_java = |it: &str| matches!(it.split('.').next(), Some("java" | "javax" | "javafx"));
        let in_file = self.named(name).filter(|&id| Rc::ptr_eq(&self[id].source, source));
        let in_file = in_file.min_by_key(|&id| self[id].outer != child.outer);
        let qualifier = match (qualifier, in_file) {
            ("", Some(id)) => return Origin::Declared(id),
            ("", None) => imports().find(|import| import.1 == name).map(|import| import.0),
            _ => Some(qualifier),
        };
        let (declared, is_library) = match qualifier {
            Some(qualifier) => {
                (self.named(name).find(|&id| self[id].is_within(qualifier)), is_java(qualifier))
            }
            None => {
                let wildcards = || imports().filter(|it| it.1 == "*").map(|it| it.0);
                let nearest = self.named(name).min_by_key(|&id| {
                    let is_imported = wildcards().any(|it| self[id].is_within(it));
                    (self[id].source.package != source.package, !is_imported)
                });
                let is_built_in = JAVA_LANG.split_whitespace().any(|it| it == name);
                (nearest, (is_built_in || wildcards().any(is_java)) && !self.is_asked_for(name))
            }
        };
        declared
            .map_or(if is_library { Origin::Library } else { Origin::Unknown }, Origin::Declared)
    }
}

impl Index<Id> for Hierarchy<'_> {
    type Output = Type;

    fn index(&self, id: Id) -> &Type {
        &self.types[id]
    }
}
