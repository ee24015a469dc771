//! The gates of a model, as a table with a row for each argument of each.

use super::model::{Definition, Model, last_part};
use crate::message::{Error, Result, Warning};
use crate::named::words::{self, count, quote};
use crate::options::SUBTREE;
use crate::read::TreeSettings;
use crate::read::table::{Batch, Table};
use std::collections::{BTreeMap, HashMap, HashSet};

/// A gate or an event under one gate, or under none.
#[derive(Default)]
struct ArgumentRow {
    name: String,
    gate: String,
    /// How many times the gate lists it. Repeats count only under `<atleast>`.
    weight: usize,
    /// The element that it comes from.
    at: usize,
}

/// What belongs to a gate or an event wherever it stands.
#[derive(Default)]
struct Details {
    label: String,
    threshold: String,
}

/// A basic event that is used, and not defined.
struct Undefined {
    /// Its first reference.
    at: usize,
    /// Whether its name starts with that of a container.
    is_path: bool,
}

pub struct Gates<'a> {
    model: &'a Model,
    rows: Vec<ArgumentRow>,
    /// Of every definition, and of the formulas within formulas so far.
    details: HashMap<String, Details>,
    undefined: BTreeMap<String, Undefined>,
    pub constants: BTreeMap<String, bool>,
    pub warnings: Vec<Warning>,
}

impl<'a> Gates<'a> {
    pub fn of(model: &'a Model, settings: &TreeSettings) -> Result<Self> {
        let document = &model.document;
        let details = model.events.all.iter().map(|event| {
            let label = document.label(event.at);
            (
                event.id.clone(),
                Details {
                    label,
                    ..Details::default()
                },
            )
        });
        let mut gates = Self {
            model,
            rows: Vec::new(),
            details: details.collect(),
            undefined: BTreeMap::new(),
            constants: BTreeMap::new(),
            warnings: Vec::new(),
        };
        let events = model.events.all.iter();
        let defined: Vec<_> = events
            .filter(|it| document.tag(it.at) == "define-gate")
            .collect();
        for gate in &defined {
            gates.add_gate(gate)?;
        }
        gates.vet_undefined()?;
        gates.add_tops(&defined, settings)?;
        Ok(gates)
    }

    /// Adds the gate with this `definition`, and those that its nested formulas make.
    fn add_gate(&mut self, definition: &Definition) -> Result<()> {
        let document = &self.model.document;
        let name = &definition.id;
        let Some(formula) = document.body(definition.at)? else {
            let text = format!("{} has no formula; give it one", quote(name));
            return Err(document.error(definition.at, text));
        };
        let mut waiting = vec![(name.to_owned(), formula)];
        let mut nested = 0;
        while let Some((gate, formula)) = waiting.pop() {
            let (threshold, arguments) = self.connective(formula)?;
            let counts_repeats = threshold.parse::<usize>().is_ok();
            self.details.entry(gate.clone()).or_default().threshold = threshold;
            let mut places = HashMap::new();
            for argument in arguments {
                let argument_name = match self.event(argument, &definition.scope)? {
                    Some(id) => id,
                    None => {
                        nested += 1;
                        self.add_nested(format!("{name}/{nested}"), argument, &mut waiting)?
                    }
                };
                let place = *places
                    .entry(argument_name.clone())
                    .or_insert(self.rows.len());
                if place == self.rows.len() {
                    let gate = gate.clone();
                    self.rows.push(ArgumentRow {
                        name: argument_name,
                        gate,
                        weight: 1,
                        at: argument,
                    });
                } else if counts_repeats {
                    self.rows[place].weight += 1;
                    let text = format!(
                        "{} has {} twice, and it counts twice; remove one if it should not",
                        quote(&gate),
                        quote(&argument_name)
                    );
                    self.warnings.push(document.warning(argument, text));
                }
            }
        }
        Ok(())
    }

    /// Gives a constant or a formula within a formula its `name`.
    fn add_nested(
        &mut self,
        name: String,
        at: usize,
        waiting: &mut Vec<(String, usize)>,
    ) -> Result<String> {
        let document = &self.model.document;
        if self.details.contains_key(&name) {
            let text = format!("this formula would be called {}; rename that", quote(&name));
            return Err(document.error(at, text));
        }
        if document.tag(at) == "constant" {
            self.constants.insert(name.clone(), document.truth(at)?);
        } else {
            waiting.push((name.clone(), at));
        }
        Ok(name)
    }

    /// The threshold of a `formula`, and its arguments.
    fn connective(&self, formula: usize) -> Result<(String, Vec<usize>)> {
        let document = &self.model.document;
        let arguments: Vec<usize> = document.content(formula).collect();
        let threshold = match document.tag(formula) {
            "and" => "all".into(),
            "or" => "any".into(),
            "atleast" => match document.attribute(formula, "min").map(str::parse::<usize>) {
                Some(Ok(least)) if (1..=arguments.len()).contains(&least) => least.to_string(),
                _ => {
                    let text = format!(
                        "<atleast> needs a min from 1 to its {}",
                        count(arguments.len(), "argument")
                    );
                    return Err(document.error(formula, text));
                }
            },
            "gate" | "event" | "basic-event" | "house-event" | "constant" => {
                return Ok(("all".into(), vec![formula]));
            }
            _ => {
                return Err(
                    document.not_modelled(formula, "a gate must be <and>, <or> or <atleast>")
                );
            }
        };
        if arguments.is_empty() {
            return Err(document.error(formula, "this formula has no argument; give it one"));
        }
        Ok((threshold, arguments))
    }

    /// The id of what an argument refers to in this `scope`, or `None` if it is no reference.
    fn event(&mut self, at: usize, scope: &str) -> Result<Option<String>> {
        let model = self.model;
        let document = &model.document;
        let kind = match document.tag(at) {
            "event" => document.attribute(at, "type"),
            kind @ ("gate" | "basic-event" | "house-event") => Some(kind),
            _ => return Ok(None),
        };
        let kind_of = |event: &Definition| document.tag(event.at).trim_start_matches("define-");
        let fits = |event: &Definition| kind.is_none_or(|kind| kind == kind_of(event));
        if let Some(event) = model.find(&model.events, at, scope, fits)? {
            if kind_of(event) == "house-event" {
                let truth = document.body(event.at)?.map(|body| document.truth(body));
                self.constants
                    .insert(event.id.clone(), truth.unwrap_or(Ok(false))?);
            }
            return Ok(Some(event.id.clone()));
        }
        if let Some(other) = model.find(&model.events, at, scope, |_| true)? {
            let name = quote(&other.id);
            let text = format!(
                "{name} is defined as a {}; refer to it as one",
                kind_of(other)
            );
            return Err(document.error(at, text));
        }
        if kind != Some("basic-event") {
            return Err(model.undefined(&model.events, at));
        }
        // A basic event needs no data, unless its probability is asked for.
        let name = document.name(at)?;
        let path = model.whole_path(scope, name);
        let is_path = path.is_some();
        let id = path.unwrap_or_else(|| name.into());
        self.undefined
            .entry(id.clone())
            .or_insert(Undefined { at, is_path });
        Ok(Some(id))
    }

    /// An event without a definition is one of its own. That is refused for a path whose last part
    /// is a public event too, and is worth a warning for the name of a private one.
    fn vet_undefined(&mut self) -> Result<()> {
        let model = self.model;
        for (id, &Undefined { at, is_path }) in &self.undefined {
            let name = last_part(id);
            if is_path && (self.details.contains_key(name) || self.undefined.contains_key(name)) {
                let [id, name] = [id, name].map(quote);
                let text = format!(
                    "{id} is not defined, and may be {name} or another event; write {name}, or \
                     define it as private in its container"
                );
                return Err(model.document.error(at, text));
            }
            if let Some(private) = model.events.namesake(id) {
                let [id, private] = [id.as_str(), &private.id].map(quote);
                let text = format!("{id} is not defined, and is another event than {private}");
                self.warnings.push(model.document.warning(at, text));
            }
        }
        Ok(())
    }

    /// Adds a row for each of the `gates` that no other has. There must be one, unless the user
    /// picks.
    fn add_tops(&mut self, gates: &[&Definition], settings: &TreeSettings) -> Result<()> {
        let document = &self.model.document;
        let used: HashSet<&str> = self.rows.iter().map(|row| row.name.as_str()).collect();
        let mut tops = Vec::new();
        for gate in gates.iter().filter(|gate| !used.contains(&*gate.id)) {
            tops.push(ArgumentRow {
                name: gate.id.clone(),
                at: gate.at,
                ..ArgumentRow::default()
            });
        }
        if gates.is_empty() {
            return Err(Error::new(
                "the model defines no gate; name the file that has the fault tree",
            ));
        }
        if let Some(row) = self.rows.iter().find(|row| row.name == row.gate) {
            return Err(document.error(
                row.at,
                format!(
                    "{} is its own argument, which is a cycle; remove it",
                    quote(&row.name)
                ),
            ));
        }
        if tops.len() > 1 && settings.options.subtree.is_none() && !settings.options.join_roots {
            return Err(document.error(
                tops[1].at,
                format!(
                    "there are {}: {}; pick one with {SUBTREE}",
                    count(tops.len(), "top gate"),
                    words::list_first(100, tops.iter().map(|top| &top.name))
                ),
            ));
        }
        self.rows.splice(0..0, tops);
        Ok(())
    }

    /// The rows as a table. An optional column that no row uses gets no title, and so is not read.
    pub fn table(&self) -> Result<Table> {
        let title_if = |is_used: bool, title| if is_used { title } else { "" };
        let has_labels = self.details.values().any(|it| !it.label.is_empty());
        let has_weights = self.rows.iter().any(|row| row.weight > 1);
        let mut batch = Batch::default();
        for title in [
            "id",
            "parent",
            title_if(has_labels, "label"),
            "threshold",
            title_if(has_weights, "weight"),
        ] {
            batch.push(title);
        }
        batch.keep_row(1);
        let none = Details::default();
        for row in &self.rows {
            let details = self.details.get(&row.name).unwrap_or(&none);
            batch.push(&row.name);
            batch.push(&row.gate);
            batch.push(&details.label);
            batch.push(&details.threshold);
            batch.push(&row.weight.to_string());
            batch.keep_row(self.model.document.place(row.at).line);
        }
        Table::of_batch(batch, "Open-PSA")
    }
}
