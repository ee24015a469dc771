//! The definitions of a model, and which of them a name means.
//!
//! Fault trees and components are containers. Whatever is defined in one has a path, such as
//! `Plant.TrainA.Pump`. What is public is also known everywhere by its name alone.

use super::document::Document;
use super::include::Includes;
use crate::message::{Error, Result};
use crate::named::Provenance;
use crate::named::words::{printable, quote};
use crate::options::INCLUDE;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::rc::Rc;

/// The most bytes in the path of a container, which every name within it repeats.
const LONGEST_SCOPE: usize = 1000;

/// A gate, an event or a parameter.
pub struct Definition {
    /// Its element.
    pub at: usize,
    /// The path of its container, which is empty outside any.
    pub scope: Rc<str>,
    /// Its name if it is public, and else its path.
    pub id: String,
}

/// The definitions of events, gates included, or those of parameters. Each has its own names.
#[derive(Default)]
pub struct Definitions {
    pub all: Vec<Definition>,
    by_path: HashMap<String, usize>,
    public: HashMap<String, usize>,
    /// The first that has each name, in any container. Only undefined names need it.
    by_last_part: OnceCell<HashMap<String, usize>>,
}

impl Definitions {
    /// The first whose id has this `name` as its last part.
    pub fn namesake(&self, name: &str) -> Option<&Definition> {
        let firsts = self.by_last_part.get_or_init(|| {
            let all = self.all.iter().enumerate().rev();
            all.map(|(at, it)| (last_part(&it.id).into(), at)).collect()
        });
        Some(&self.all[*firsts.get(name)?])
    }
}

#[derive(Default)]
pub struct Model {
    pub document: Document,
    pub includes: Includes,
    pub events: Definitions,
    pub parameters: Definitions,
    containers: HashSet<Rc<str>>,
}

/// What an element takes from those around it.
#[derive(Clone)]
struct Context {
    scope: Rc<str>,
    is_private: bool,
    /// The reading of a file that it belongs to.
    visit: usize,
}

impl Model {
    /// Adds the `text` of a `file`, and all that it includes. Errors name any file but the input.
    pub fn add(&mut self, text: &str, file: Provenance, is_input: bool) -> Result<()> {
        let outermost = self.document.add(text, (!is_input).then_some(&file.file))?;
        if self.document.tag(outermost) != "opsa-mef" {
            return Err(self.document.no_model(outermost));
        }
        let visit = self.includes.start(file);
        let context = Context {
            scope: "".into(),
            is_private: false,
            visit,
        };
        let mut waiting = vec![(outermost, context)];
        while let Some((at, mut context)) = waiting.pop() {
            let mut inside: Vec<usize> = self.document.content(at).collect();
            match self.document.tag(at) {
                "opsa-mef" | "model-data" => {}
                "define-fault-tree" | "define-component" => self.enter(at, &mut context)?,
                "include" => {
                    (context.visit, inside) =
                        self.includes
                            .follow(&mut self.document, at, context.visit)?;
                }
                "define-gate" | "define-basic-event" | "define-house-event"
                | "define-parameter" => {
                    self.define(at, &context)?;
                    continue;
                }
                _ => return Err(self.document.not_modelled(at, "only fault trees are")),
            }
            waiting.extend(inside.into_iter().rev().map(|at| (at, context.clone())));
        }
        Ok(())
    }

    /// Changes the `context` to that within a container.
    fn enter(&mut self, at: usize, context: &mut Context) -> Result<()> {
        let path = joined(&context.scope, self.document.name(at)?);
        if path.len() > LONGEST_SCOPE {
            let why = format!("has a path of over {LONGEST_SCOPE} bytes; shorten the names");
            return Err(self.document.fault(at, &why));
        }
        context.is_private = self.is_private(at, context)?;
        context.scope = path.into();
        self.containers.insert(context.scope.clone());
        Ok(())
    }

    /// Without a role of its own, an element has that of its container.
    fn is_private(&self, at: usize, context: &Context) -> Result<bool> {
        match self.document.attribute(at, "role") {
            None => Ok(context.is_private),
            Some("private") => Ok(true),
            Some("public") => Ok(false),
            Some(role) => {
                let why = format!("{} is no role; write private or public", quote(role));
                Err(self.document.error(at, why))
            }
        }
    }

    fn define(&mut self, at: usize, context: &Context) -> Result<()> {
        let is_private = self.is_private(at, context)?;
        let document = &self.document;
        let name = document.name(at)?;
        let path = joined(&context.scope, name);
        let id = if is_private {
            path.clone()
        } else {
            name.into()
        };
        let definitions = match document.tag(at) {
            "define-parameter" => &mut self.parameters,
            _ => &mut self.events,
        };
        let number = definitions.all.len();
        // A name with a dot may be spelled as another's path.
        let mut twin = definitions.public.get(&id).copied();
        twin = definitions.by_path.insert(path, number).or(twin);
        if !is_private {
            definitions.public.insert(id.clone(), number);
            twin = twin.or(definitions
                .by_path
                .get(&id)
                .copied()
                .filter(|&it| it != number));
        }
        if let Some(twin) = twin {
            return Err(defined_twice(
                document,
                at,
                &context.scope,
                &definitions.all[twin],
            ));
        }
        definitions.all.push(Definition {
            at,
            scope: context.scope.clone(),
            id,
        });
        Ok(())
    }

    /// The one of the `definitions` that the reference `at` means in this `scope`, among those that
    /// `fit`. It is one in the container itself, or else in one around it, or else a public one.
    pub fn find<'a>(
        &self,
        definitions: &'a Definitions,
        at: usize,
        scope: &str,
        fits: impl Fn(&Definition) -> bool,
    ) -> Result<Option<&'a Definition>> {
        let name = self.document.name(at)?;
        let fitting =
            |number: Option<&usize>| Some(&definitions.all[*number?]).filter(|it| fits(it));
        let within = |scope: &str| fitting(definitions.by_path.get(&joined(scope, name)));
        if let Some(local) = within(scope) {
            return Ok(Some(local));
        }
        let outer = outward(scope).skip(1).find_map(within);
        let public = fitting(definitions.public.get(name));
        match (outer, public) {
            // Other programs look in no container but the nearest, and so take the public one.
            (Some(outer), Some(public)) if outer.at != public.at => {
                let why = format!(
                    "{} may be the public one or {}; write that path, or rename one",
                    quote(name),
                    quote(&outer.id)
                );
                Err(self.document.error(at, why))
            }
            _ => Ok(outer.or(public)),
        }
    }

    /// The whole path that a dotted `name` stands for in this `scope`, if it starts with a
    /// container.
    pub fn whole_path(&self, scope: &str, name: &str) -> Option<String> {
        let (container, _) = name.rsplit_once('.')?;
        let scope = outward(scope).find(|it| self.containers.contains(&*joined(it, container)))?;
        Some(joined(scope, name))
    }

    /// Further names for events, each with the id that it means: the path of a public event, and
    /// the name of a private one, which others may have too.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, &str)> {
        let events = &self.events;
        let name = |event: &Definition| self.document.attribute(event.at, "name");
        let names = events
            .all
            .iter()
            .filter_map(move |event| Some((name(event)?, event)));
        let paths = events.by_path.iter();
        let paths = paths.map(|(path, &number)| (&**path, &events.all[number]));
        let all = names.chain(paths).map(|(alias, event)| (alias, &*event.id));
        all.filter(|(alias, id)| alias != id)
    }

    /// The error for a reference that means none of the `definitions`.
    pub fn undefined(&self, definitions: &Definitions, at: usize) -> Error {
        let name = self.document.attribute(at, "name").unwrap_or_default();
        let advice = match definitions.namesake(last_part(name)) {
            Some(other) => format!(" here; if {} is meant, write that", quote(&other.id)),
            None => format!("; define it, or pass the file that does to {INCLUDE}"),
        };
        self.document
            .fault(at, &format!("{} is not defined{advice}", quote(name)))
    }
}

pub fn last_part(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

fn joined(scope: &str, name: &str) -> String {
    match scope {
        "" => name.into(),
        _ => format!("{scope}.{name}"),
    }
}

/// A `scope`, and each around it up to the empty one.
fn outward(scope: &str) -> impl Iterator<Item = &str> {
    successors(Some(scope), |scope| {
        let outer = scope.rsplit_once('.').unwrap_or_default().0;
        (!scope.is_empty()).then_some(outer)
    })
}

fn defined_twice(document: &Document, at: usize, scope: &str, first: &Definition) -> Error {
    let name = quote(document.attribute(at, "name").unwrap_or_default());
    let mut place = document.place(first.at).to_string();
    if document.file(first.at) != document.file(at) {
        place += &format!(
            " of {}",
            printable(document.file(first.at).unwrap_or("the input"))
        );
    }
    let advice = if *first.scope == *scope {
        "if they are two things, rename one"
    } else {
        "if they are two things, rename one or give each role=\"private\""
    };
    let why = format!("{name} is also defined on {place}; {advice}, and if they are one, keep one");
    document.error(at, why)
}
