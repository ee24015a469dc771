//! Keywords onto the library's setters.

use crate::failure::Failure;
use crate::input;
use pyo3::prelude::*;
use rootward::ask::{Call, Input, Prune, Quorum, Reach, Selection};
use std::num::{NonZeroU32, NonZeroUsize};
use std::str::FromStr;
use std::time::Duration;

type Result<T> = std::result::Result<T, Failure>;

/// A keyword and its value, as the Python half hands them over.
pub struct Setting {
    keyword: String,
    value: Value,
}

pub enum Value {
    Switch(bool),
    Text(String),
    Names(Vec<String>),
    Input(Box<Input>),
}

impl FromPyObject<'_, '_> for Value {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(input) = value.cast::<input::Input>() {
            return Ok(Self::Input(input.get().take()?.into()));
        }
        let switch = value.extract().map(Self::Switch);
        let text = switch.or_else(|_| value.extract().map(Self::Text));
        text.or_else(|_| value.extract().map(Self::Names))
    }
}

impl FromPyObject<'_, '_> for Setting {
    type Error = PyErr;

    fn extract(pair: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (keyword, value) = pair.extract()?;
        Ok(Self { keyword, value })
    }
}

impl Setting {
    fn switch(&self) -> Result<bool> {
        match &self.value {
            Value::Switch(switch) => Ok(*switch),
            _ => Err(self.takes("True or False")),
        }
    }

    fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.takes("a str or a number")),
        }
    }

    fn names(&self) -> Result<&[String]> {
        match &self.value {
            Value::Names(names) => Ok(names),
            _ => Err(self.takes("a list")),
        }
    }

    fn parsed<T: FromStr>(&self, advice: &str) -> Result<T> {
        self.text()?.parse().map_err(|_| self.refuse(advice))
    }

    fn count(&self) -> Result<usize> {
        self.parsed("write a whole number from 0 up")
    }

    fn positive<T: FromStr>(&self) -> Result<T> {
        self.parsed("write a whole number from 1 up")
    }

    fn seconds(&self) -> Result<Duration> {
        const ADVICE: &str = "write a number of seconds, such as 10 or 0.5";
        match self.parsed::<f64>(ADVICE)? {
            seconds @ 0.0.. => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
            _ => Err(self.refuse(ADVICE)),
        }
    }

    fn input(self) -> Result<Input> {
        match self.value {
            Value::Input(input) => Ok(*input),
            _ => Err(self.takes("a file or a table")),
        }
    }

    fn selection(self) -> Result<Selection> {
        match self.value {
            Value::Names(names) => Ok(names.into()),
            Value::Text(text) => Ok(Selection::parse(&text)?),
            Value::Input(input) => Ok(Selection::read(*input)?),
            Value::Switch(_) => Err(self.takes("names")),
        }
    }

    fn refuse(&self, advice: &str) -> Failure {
        Failure::Value {
            keyword: self.keyword.clone(),
            advice: advice.into(),
        }
    }

    fn takes(&self, what: &str) -> Failure {
        Failure::Type(format!("{}= takes {what}", self.keyword))
    }

    fn unknown(&self) -> Failure {
        Failure::Type(format!("{}= is no keyword here", self.keyword))
    }
}

/// Something that keywords set.
pub trait Settable: Sized {
    fn set(self, setting: Setting) -> Result<Self>;

    fn with(mut self, settings: Vec<Setting>) -> Result<Self> {
        for setting in settings {
            self = self.set(setting)?;
        }
        Ok(self)
    }
}

/// Takes those of the `settings` that say how a call runs.
pub fn call(settings: &mut Vec<Setting>) -> Result<Call> {
    let mut call = Call::new();
    for setting in std::mem::take(settings) {
        match setting.keyword.as_str() {
            "time_limit" => call = call.time_limit(setting.seconds()?),
            "threads" => call = call.threads(setting.positive()?),
            _ => settings.push(setting),
        }
    }
    Ok(call)
}

impl Settable for Input {
    fn set(self, setting: Setting) -> Result<Self> {
        Ok(match setting.keyword.as_str() {
            "input_format" => self.input_format(setting.text()?.parse()?),
            "encoding" => self.encoding(setting.text()?)?,
            "strict" => self.strict(setting.switch()?),
            "sheet" => self.sheet(setting.text()?),
            "metadata" => self.metadata(setting.input()?),
            "metadata_id" => self.metadata_id(setting.text()?),
            "tree" | "case" => self.tree(setting.positive()?),
            "subtree" => self.subtree(setting.text()?),
            "id_column" => self.id_column(setting.text()?),
            "parent_column" => self.parent_column(setting.text()?),
            "label_column" => self.label_column(setting.text()?),
            "cost_column" => self.cost_column(setting.text()?),
            "weight_column" => self.weight_column(setting.text()?),
            "team_weight" => self.team_weight(setting.text()?.parse()?),
            "threshold_column" => self.threshold_column(setting.text()?),
            "probability_column" => self.probability_column(setting.text()?),
            "shared" => self.shared(setting.switch()?),
            "include" => self.include(setting.input()?)?,
            "length_column" => self.length_column(setting.text()?),
            "path_separator" => self.path_separator(setting.text()?)?,
            "level_columns" => self.level_columns(setting.names()?),
            "depth_column" => self.depth_column(setting.text()?),
            "join_roots" => self.join_roots(setting.switch()?),
            "decimal_mark" => self.decimal_mark(setting.text()?.parse()?),
            "home" => self.home(setting.text()?),
            "indexable" => self.indexable(setting.switch()?),
            "pages" => self.pages(setting.input()?)?,
            "base_url" => self.base_url(setting.text()?)?,
            "source_column" => self.source_column(setting.text()?),
            "target_column" => self.target_column(setting.text()?),
            _ => return Err(setting.unknown()),
        })
    }
}

impl Settable for Quorum {
    fn set(self, setting: Setting) -> Result<Self> {
        Ok(match setting.keyword.as_str() {
            "threshold" => self.threshold(setting.text()?)?,
            "root_threshold" => self.root_threshold(setting.text()?)?,
            "block" => self.block(setting.switch()?),
            "likeliest" => self.likeliest(setting.switch()?),
            "given" => self.given(setting.selection()?),
            "exclude" => self.exclude(setting.selection()?),
            "skip_unknown" => self.skip_unknown(setting.switch()?),
            _ => return Err(setting.unknown()),
        })
    }
}

impl Settable for Prune {
    fn set(self, setting: Setting) -> Result<Self> {
        Ok(match setting.keyword.as_str() {
            "remove" => self.remove(setting.count()?),
            "tips" => self.tips(setting.positive::<NonZeroUsize>()?.get()),
            "retain" => self.retain(setting.text()?)?,
            "radius" => self.radius(setting.parsed("write a distance from 0 up")?),
            "objective" => self.objective(setting.text()?.parse()?),
            "candidates" => self.candidates(setting.selection()?),
            "group_by" => self.group_by(setting.names()?),
            "date_column" => self.date_column(setting.text()?),
            "group_min" => self.group_min(setting.text()?)?,
            "group_max" => self.group_max(setting.text()?)?,
            "keep" => self.keep(setting.selection()?),
            "exclude" => self.exclude(setting.selection()?),
            "rooted" => self.rooted(setting.switch()?),
            "unrooted" => self.unrooted(setting.switch()?),
            "skip_unknown" => self.skip_unknown(setting.switch()?),
            _ => return Err(setting.unknown()),
        })
    }
}

impl Settable for Reach {
    fn set(self, setting: Setting) -> Result<Self> {
        Ok(match setting.keyword.as_str() {
            "clicks" => self.clicks(setting.positive::<NonZeroU32>()?.get()),
            "entry_points" => self.entry_points(setting.switch()?),
            "ignore" => self.ignore(setting.text()?)?,
            "links" => self.links(setting.count()?),
            "require" => self.require(setting.input()?)?,
            "baseline" => self.baseline(setting.input()?)?,
            "skip_unknown" => self.skip_unknown(setting.switch()?),
            _ => return Err(setting.unknown()),
        })
    }
}
