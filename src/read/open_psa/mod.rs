//! Fault trees in the Open-PSA Model Exchange Format.
//!
//! A model becomes a table with a row for each argument of each gate, which is then read as any
//! table with shared nodes is.

mod model;

use super::table::{Batch, Table};
use super::{Source, TreeSettings, hierarchy};
use crate::message::{Error, Place, Result, Warning};
use crate::named::words::{self, count, quote};
use crate::named::{Hierarchy, Role, Subject};
use crate::options::SUBTREE;
use model::Model;
use std::collections::{BTreeMap, HashMap, HashSet};

/// A gate or an event under one gate, or under none.
#[derive(Default)]
struct ArgumentRow {
    name: String,
    gate: String,
    /// How many times the gate lists it. Repeats count only under `<atleast>`.
    weight: usize,
    line: u64,
}

/// What belongs to a gate or an event wherever it stands.
#[derive(Default)]
struct Details {
    label: String,
    threshold: String,
    probability: String,
}

struct Builder<'a> {
    model: &'a Model,
    rows: Vec<ArgumentRow>,
    details: HashMap<String, Details>,
    constants: BTreeMap<String, bool>,
    warnings: Vec<Warning>,
}

pub fn hierarchy(source: Source, settings: &TreeSettings) -> Result<Hierarchy> {
    let mut model = Model::default();
    model.add(&super::text(source)?, None)?;
    for included in &settings.options.include {
        model.add(&included.text, Some(&included.file.file))?;
    }
    let mut builder = Builder {
        model: &model,
        rows: Vec::new(),
        details: HashMap::new(),
        constants: BTreeMap::new(),
        warnings: Vec::new(),
    };
    for &gate in &model.gates {
        builder.add_gate(gate)?;
    }
    builder.add_tops(settings)?;

    let mut own = settings.clone();
    own.options.shared = true;
    own.columns
        .retain(|(role, name)| !role.is_placing() && name == "none");
    own.columns
        .extend([(Role::Id, "1".into()), (Role::Parent, "2".into())]);
    let mut hierarchy = hierarchy::from_table(builder.table()?, &own)?;
    hierarchy.subject = Subject::Faults;
    hierarchy.is_from_table = false;
    hierarchy.facts.retain(|(topic, _)| *topic == "Subtree");
    hierarchy.warnings.extend(builder.warnings);
    for (name, truth) in builder.constants {
        if let Ok(leaf) = hierarchy.names.find(&name) {
            hierarchy.constants.push((leaf, truth));
        }
    }
    Ok(hierarchy)
}

impl Builder<'_> {
    /// Adds the gate with this `definition`, and those that its nested formulas make.
    fn add_gate(&mut self, definition: usize) -> Result<()> {
        let model = self.model;
        let name = model.name(definition)?;
        self.details.entry(name.into()).or_default().label = model.label(definition);
        let Some(formula) = model.body(definition)? else {
            let text = format!("{} has no formula; give it one", quote(name));
            return Err(model.error(definition, text));
        };
        let mut waiting = vec![(name.to_owned(), formula)];
        let mut nested = 0;
        while let Some((gate, formula)) = waiting.pop() {
            let (threshold, arguments) = self.connective(formula)?;
            let counts_repeats = threshold.parse::<usize>().is_ok();
            self.details.entry(gate.clone()).or_default().threshold = threshold;
            let mut places = HashMap::new();
            for argument in arguments {
                let argument_name = match self.event(argument)? {
                    Some(name) => name.to_owned(),
                    None => {
                        nested += 1;
                        self.add_nested(format!("{name}/{nested}"), argument, &mut waiting)?
                    }
                };
                let line = model.elements[argument].line;
                let place = *places
                    .entry(argument_name.clone())
                    .or_insert(self.rows.len());
                if place == self.rows.len() {
                    let gate = gate.clone();
                    self.rows.push(ArgumentRow {
                        name: argument_name,
                        gate,
                        weight: 1,
                        line,
                    });
                } else if counts_repeats {
                    self.rows[place].weight += 1;
                    let text = format!(
                        "{} has {} twice, and it counts twice; remove one if it should not",
                        quote(&gate),
                        quote(&argument_name)
                    );
                    self.warnings.push(Place::line(line).warning(text));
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
        if self.model.events.contains_key(&name) {
            let text = format!("this formula would be called {}; rename that", quote(&name));
            return Err(self.model.error(at, text));
        }
        if self.model.elements[at].tag == "constant" {
            self.constants.insert(name.clone(), self.model.truth(at)?);
        } else {
            waiting.push((name.clone(), at));
        }
        Ok(name)
    }

    /// The threshold of a `formula`, and its arguments.
    fn connective(&self, formula: usize) -> Result<(String, Vec<usize>)> {
        let model = self.model;
        let element = &model.elements[formula];
        let arguments: Vec<usize> = model.content(formula).collect();
        let threshold = match element.tag.as_str() {
            "and" => "all".into(),
            "or" => "any".into(),
            "atleast" => match element.attribute("min").map(str::parse::<usize>) {
                Some(Ok(least)) if (1..=arguments.len()).contains(&least) => least.to_string(),
                _ => {
                    let text = format!(
                        "<atleast> needs a min from 1 to its {}",
                        count(arguments.len(), "argument")
                    );
                    return Err(model.error(formula, text));
                }
            },
            "gate" | "event" | "basic-event" | "house-event" | "constant" => {
                return Ok(("all".into(), vec![formula]));
            }
            _ => return Err(model.not_modelled(formula, "a gate must be <and>, <or> or <atleast>")),
        };
        if arguments.is_empty() {
            return Err(model.error(formula, "this formula has no argument; give it one"));
        }
        Ok((threshold, arguments))
    }

    /// The name that an argument refers to, or `None` if it is no reference.
    fn event(&mut self, at: usize) -> Result<Option<&str>> {
        let model = self.model;
        let element = &model.elements[at];
        let kind = match element.tag.as_str() {
            "event" => element.attribute("type"),
            kind @ ("gate" | "basic-event" | "house-event") => Some(kind),
            _ => return Ok(None),
        };
        let name = model.referred(at)?;
        let Some(&definition) = model.events.get(name) else {
            // A basic event needs no data, unless its probability is asked for.
            return if kind == Some("basic-event") {
                Ok(Some(name))
            } else {
                Err(model.undefined(at))
            };
        };
        let defined = model.elements[definition].tag.trim_start_matches("define-");
        if kind.is_some_and(|kind| kind != defined) {
            let name = quote(name);
            let text = format!("{name} is defined as a {defined}; refer to it as one");
            return Err(model.error(at, text));
        }
        if defined != "gate" && !self.details.contains_key(name) {
            let details = self.details.entry(name.into()).or_default();
            details.label = model.label(definition);
            if defined == "basic-event" {
                details.probability = model.probability(definition)?.into();
            } else {
                let truth = match model.body(definition)? {
                    Some(constant) => model.truth(constant)?,
                    None => false,
                };
                self.constants.insert(name.into(), truth);
            }
        }
        Ok(Some(name))
    }

    /// Adds a row for each gate that no other has. There must be one, unless the user picks.
    fn add_tops(&mut self, settings: &TreeSettings) -> Result<()> {
        let model = self.model;
        let used: HashSet<&str> = self.rows.iter().map(|row| row.name.as_str()).collect();
        let mut tops = Vec::new();
        for &gate in &model.gates {
            if !used.contains(model.name(gate)?) {
                tops.push(ArgumentRow {
                    name: model.name(gate)?.into(),
                    line: model.elements[gate].line,
                    ..ArgumentRow::default()
                });
            }
        }
        if model.gates.is_empty() {
            return Err(Error::new(
                "the model defines no gate; name the file that has the fault tree",
            ));
        }
        if let Some(row) = self.rows.iter().find(|row| row.name == row.gate) {
            return Err(Place::line(row.line).error(format!(
                "{} is its own argument, which is a cycle; remove it",
                quote(&row.name)
            )));
        }
        if tops.len() > 1 && settings.options.subtree.is_none() && !settings.options.join_roots {
            return Err(Place::line(tops[1].line).error(format!(
                "there are {}: {}; pick one with {SUBTREE}",
                count(tops.len(), "top gate"),
                words::list_first(100, tops.iter().map(|top| &top.name))
            )));
        }
        self.rows.splice(0..0, tops);
        Ok(())
    }

    /// The rows as a table. An optional column that no row uses gets no title, and so is not read.
    fn table(&self) -> Result<Table> {
        let title_if = |is_used: bool, title| if is_used { title } else { "" };
        let has_labels = self.details.values().any(|it| !it.label.is_empty());
        let has_probabilities = self.details.values().any(|it| !it.probability.is_empty());
        let has_weights = self.rows.iter().any(|row| row.weight > 1);
        let mut batch = Batch::default();
        for title in [
            "id",
            "parent",
            title_if(has_labels, "label"),
            "threshold",
            title_if(has_probabilities, "probability"),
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
            batch.push(&details.probability);
            batch.push(&row.weight.to_string());
            batch.keep_row(row.line);
        }
        Table::of_batch(batch, "Open-PSA")
    }
}
