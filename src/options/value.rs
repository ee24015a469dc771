//! Values as front ends give them, and the types that options keep them in.

use super::choices::OneOf;
use super::files::{File, Selection, Unread};
use super::opt::{Kind, Opt};
use crate::message::{Error, Result};
use crate::named::words::{printable, quote};
use crate::named::{Decimal, Figure, Provenance, WrittenThreshold};
use crate::problem::written::share_of_percent;
use encoding_rs::Encoding;
use globset::{Glob, GlobMatcher};
use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::Deref;
use std::path::PathBuf;
use std::time::Duration;

/// What is given to an option. Text will do for any that takes no switch and no file.
pub enum Value {
    Switch(bool),
    Whole(i128),
    Number(f64),
    Text(String),
    List(Vec<String>),
    /// Each group's number. One without a name is for the others.
    Limits(Vec<(Option<String>, Value)>),
    Names(Selection),
    /// Whether each row of the metadata is picked.
    Mask(Vec<bool>),
    File(Box<File>),
    Path(PathBuf),
}

/// The field in which an option's value is kept.
pub trait Slot: Default {
    const KIND: Kind;
    const REPEATS: bool = false;

    fn put(&mut self, option: &Opt, value: Value) -> Result<()>;

    fn is_given(&self) -> bool;

    fn files(&self) -> impl Iterator<Item = &Provenance> {
        std::iter::empty()
    }

    fn has_mask(&self) -> bool {
        false
    }
}

/// One value of an option. The field is an `Option` of it, or a `Vec` if the option may be
/// repeated.
pub trait Parse: Sized {
    const KIND: Kind;

    fn parse(option: &Opt, value: Value) -> Result<Self>;

    /// Whether it is as good as not given, as far as other options are concerned.
    fn is_void(&self) -> bool {
        false
    }

    fn file(&self) -> Option<&Provenance> {
        None
    }

    fn is_mask(&self) -> bool {
        false
    }
}

impl<T: Parse> Slot for Option<T> {
    const KIND: Kind = T::KIND;

    fn put(&mut self, option: &Opt, value: Value) -> Result<()> {
        *self = Some(T::parse(option, value)?);
        Ok(())
    }

    fn is_given(&self) -> bool {
        self.as_ref().is_some_and(|value| !value.is_void())
    }

    fn files(&self) -> impl Iterator<Item = &Provenance> {
        self.iter().filter_map(T::file)
    }
}

impl<T: Parse> Slot for Vec<T> {
    const KIND: Kind = T::KIND;
    const REPEATS: bool = true;

    fn put(&mut self, option: &Opt, value: Value) -> Result<()> {
        self.push(T::parse(option, value)?);
        Ok(())
    }

    fn is_given(&self) -> bool {
        !self.is_empty()
    }

    fn files(&self) -> impl Iterator<Item = &Provenance> {
        self.iter().filter_map(T::file)
    }

    fn has_mask(&self) -> bool {
        self.iter().any(T::is_mask)
    }
}

impl Slot for bool {
    const KIND: Kind = Kind::Switch;

    fn put(&mut self, option: &Opt, value: Value) -> Result<()> {
        *self = Parse::parse(option, value)?;
        Ok(())
    }

    fn is_given(&self) -> bool {
        *self
    }
}

impl Value {
    pub(crate) fn text(self, option: &Opt) -> Result<String> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(option.error("it takes text")),
        }
    }

    pub(crate) fn file(self, option: &Opt) -> Result<File> {
        match self {
            Self::File(file) => Ok(*file),
            _ => Err(option.error("it takes a file or a table")),
        }
    }

    pub(crate) fn whole<T: TryFrom<i128>>(&self) -> Option<T> {
        let whole = match *self {
            Self::Whole(whole) => whole,
            Self::Number(number) if number.fract() == 0.0 => number as i128,
            Self::Text(ref text) => text.parse().ok()?,
            _ => return None,
        };
        whole.try_into().ok()
    }

    fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Number(number) => Some(number),
            Self::Text(ref text) => text.parse().ok(),
            _ => None,
        }
    }
}

/// Says how each type is read: its kind, and a function of the option and the value.
macro_rules! parse {
    ($($Type:ty as $kind:ident = |$option:ident, $value:ident| $body:expr;)+) => {
        $(impl Parse for $Type {
            const KIND: Kind = Kind::$kind;

            fn parse($option: &Opt, $value: Value) -> Result<Self> {
                $body
            }
        })+
    };
}

parse! {
    usize as Whole = |option, value| value.whole().ok_or_else(|| no_whole(option, 0));
    u32 as Whole = |option, value| value.whole().ok_or_else(|| no_whole(option, 0));
    u64 as Whole = |option, value| value.whole().ok_or_else(|| no_whole(option, 0));
    NonZeroUsize as Whole = |option, value| {
        value.whole().and_then(Self::new).ok_or_else(|| no_whole(option, 1))
    };
    NonZeroU32 as Whole = |option, value| {
        value.whole().and_then(Self::new).ok_or_else(|| no_whole(option, 1))
    };
    f64 as Number = |option, value| {
        let number = value.number().filter(|number| (0.0..f64::INFINITY).contains(number));
        number.ok_or_else(|| option.error("write a number from 0 up"))
    };
    Cutoff as Number = |option, value| {
        let exact = match &value {
            Value::Whole(whole) => Decimal::parse(&whole.to_string()),
            Value::Number(number) => Decimal::parse(&number.to_string()),
            Value::Text(text) => Decimal::parse(text),
            _ => None,
        };
        f64::parse(option, value).map(|number| Self { exact, number })
    };
    Duration as Number = |option, value| match value.number() {
        // More seconds than a duration holds are no limit.
        Some(seconds @ 0.0..) => Ok(Self::try_from_secs_f64(seconds).unwrap_or(Self::MAX)),
        _ => Err(option.error("write a number of seconds, such as 10 or 0.5")),
    };
    String as Text = |option, value| value.text(option);
    PathBuf as Path = |option, value| match value {
        Value::Path(path) => Ok(path),
        other => other.text(option).map(Self::from),
    };
    GlobMatcher as Text = |option, value| match Glob::new(&value.text(option)?) {
        Ok(glob) => Ok(glob.compile_matcher()),
        Err(why) => Err(option.error(printable(&why.to_string()))),
    };
    &'static Encoding as Text = |option, value| {
        let label = value.text(option)?;
        let advice = "write a WHATWG label, such as windows-1250 or shift_jis";
        let why = || format!("{option} {} is no encoding; {advice}", quote(&label));
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| Error::new(why()))
    };
    Separator as Text = |option, value| match value.text(option)? {
        text if text.is_empty() => {
            Err(Error::new(format!("{option} is empty; write what joins the parts of a path")))
        }
        text => Ok(Self(text)),
    };
    Share as Text = |option, value| {
        let text = value.text(option)?;
        let Some(percent) = text.trim().strip_suffix('%') else {
            return Err(option.error("a share needs its percent sign, as in 95%"));
        };
        match share_of_percent(percent.trim()).map(Decimal::to_f64) {
            Some(share) if 0.0 < share && share <= 1.0 => Ok(Self(share)),
            _ => Err(option.error("a share is above 0% and at most 100%")),
        }
    };
    TypedThreshold as Threshold = |option, value| {
        let text = value.text(option)?;
        match WrittenThreshold::parse(&text) {
            Ok(written) => Ok(Self { written, text }),
            Err(error) => Err(option.error(error.describe(&quote(&text)))),
        }
    };
}

fn no_whole(option: &Opt, least: u8) -> Error {
    option.error(format!("write a whole number from {least} up"))
}

impl Parse for bool {
    const KIND: Kind = Kind::Switch;

    fn parse(option: &Opt, value: Value) -> Result<Self> {
        match value {
            Value::Switch(switch) => Ok(switch),
            _ => Err(option.error("it is on or off, and takes no value")),
        }
    }

    fn is_void(&self) -> bool {
        !self
    }
}

/// The titles or numbers of some columns.
impl Parse for Vec<String> {
    const KIND: Kind = Kind::Columns;

    fn parse(option: &Opt, value: Value) -> Result<Self> {
        match value {
            Value::List(columns) => Ok(columns),
            other => Ok(other.text(option)?.split(',').map(String::from).collect()),
        }
    }

    fn is_void(&self) -> bool {
        self.is_empty()
    }
}

impl<T: OneOf> Parse for T {
    const KIND: Kind = Kind::Choice(T::NAMES);

    fn parse(option: &Opt, value: Value) -> Result<Self> {
        value.text(option)?.parse().map_err(|why| option.error(why))
    }
}

impl<T: OneOf> Parse for Vec<T> {
    const KIND: Kind = Kind::Choices;

    fn parse(option: &Opt, value: Value) -> Result<Self> {
        let names = <Vec<String>>::parse(option, value)?;
        if names.is_empty() {
            return Err(option.error("name at least one"));
        }
        let choice = |name: &String| T::parse(option, name.trim().into());
        names.iter().map(choice).collect()
    }
}

impl Parse for Unread {
    const KIND: Kind = Kind::File;

    fn parse(option: &Opt, value: Value) -> Result<Self> {
        value.file(option).map(Self::new)
    }

    fn file(&self) -> Option<&Provenance> {
        Some(&self.provenance)
    }
}

/// Text that is not empty.
#[derive(Debug, Clone)]
pub struct Separator(pub(crate) String);

impl Deref for Separator {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A part of a whole, above 0 and at most 1.
#[derive(Debug, Clone, Copy)]
pub struct Share(pub(crate) f64);

/// The worst value that a listed plan may have.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Cutoff {
    /// A cost is compared exactly, unless it has too many digits to be one.
    pub(crate) exact: Option<Decimal>,
    pub(crate) number: f64,
}

impl Cutoff {
    pub(crate) fn figure(self) -> Figure {
        let exact = self.exact.filter(|_| self.number >= 1.0);
        exact.map_or(Figure::Real(self.number), Figure::Exact)
    }
}

/// A threshold, and how it was typed.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct TypedThreshold {
    pub(crate) written: WrittenThreshold,
    pub(crate) text: String,
}

/// Says which value each argument of a method is.
macro_rules! arguments {
    ($(|$argument:ident: $Type:ty| $value:expr;)+) => {
        $(impl From<$Type> for Value {
            fn from($argument: $Type) -> Self {
                $value
            }
        })+
    };
}

arguments! {
    |switch: bool| Self::Switch(switch);
    |whole: usize| Self::Whole(whole as i128);
    |whole: u32| Self::Whole(whole.into());
    |whole: u64| Self::Whole(whole.into());
    |whole: NonZeroUsize| whole.get().into();
    |number: f64| Self::Number(number);
    |time: Duration| Self::Number(time.as_secs_f64());
    |text: &str| Self::Text(text.into());
    |names: Selection| Self::Names(names);
}

impl<T: OneOf> From<T> for Value {
    fn from(choice: T) -> Self {
        Self::Text(choice.to_string())
    }
}

impl<Text: AsRef<str>> FromIterator<Text> for Value {
    fn from_iter<I: IntoIterator<Item = Text>>(texts: I) -> Self {
        Self::List(texts.into_iter().map(|text| text.as_ref().into()).collect())
    }
}
