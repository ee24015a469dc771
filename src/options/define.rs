//! The macro that turns a table of options into a struct, statics and methods.

use super::opt::Opt;
use super::value::Value;
use crate::message::{Error, Result};
use crate::named::Provenance;

/// The values of the options of one table. The macro `options` implements this.
pub trait Table: Default {
    const ALL: &'static [&'static Opt];

    /// Gives a `value` to an `option` of this table. A file that it names may be read now.
    fn set(&mut self, option: &Opt, value: Value) -> Result<()>;

    /// The options that have been given. A switch that is off has not.
    fn in_use(&self) -> Vec<&'static Opt>;

    /// The files that the values name.
    fn files(&self) -> Vec<&Provenance>;

    /// Whether a value picks rows of the metadata.
    fn has_mask(&self) -> bool;

    /// The first bad value that was given to a method which returns no error.
    fn fault(&self) -> Option<&Error>;
}

/// Defines a struct of options. An entry is written so:
///
/// ```text
/// /// The help.
/// STATIC = [the types that get a method] name(the method's argument) as TypeOfTheField {
///     any: fields of `Opt`,
/// }
/// ```
///
/// With `try` before its argument, a method returns an error for a bad value. Without, the error
/// waits until the options are used. The field's type is a `Slot`, and says how a value is read.
macro_rules! options {
    (
        $(#[$about:meta])*
        pub struct $Table:ident;

        $(
            $(#[doc = $help:literal])+
            $OPTION:ident = $owners:tt $name:ident $argument:tt as $Type:ty {
                $($field:ident: $value:expr),* $(,)?
            }
        )+
    ) => {
        $(#[$about])*
        #[derive(Debug, Clone, Default)]
        pub struct $Table {
            $(pub $name: $Type,)+
            fault: Option<Error>,
        }

        $(
            pub(crate) static $OPTION: Opt = Opt {
                name: stringify!($name),
                kind: <$Type as Slot>::KIND,
                repeats: <$Type as Slot>::REPEATS,
                help: concat!($($help),+),
                $($field: $value,)*
                ..Opt::DEFAULT
            };

            methods!($owners, concat!($($help),+), $OPTION, $name $argument);
        )+

        impl Table for $Table {
            const ALL: &'static [&'static Opt] = &[$(&$OPTION),+];

            fn set(
                &mut self,
                option: &Opt,
                value: Value,
            ) -> Result<()> {
                match option.name {
                    $(stringify!($name) => self.$name.put(option, value),)+
                    _ => Err(option.error("it is no option here")),
                }
            }

            fn in_use(&self) -> Vec<&'static Opt> {
                let mut options = Vec::new();
                $(if self.$name.is_given() {
                    options.push(&$OPTION);
                })+
                options
            }

            fn files(&self) -> Vec<&Provenance> {
                let mut files = Vec::new();
                $(files.extend(self.$name.files());)+
                files
            }

            fn has_mask(&self) -> bool {
                $(self.$name.has_mask())||+
            }

            fn fault(&self) -> Option<&Error> {
                self.fault.as_ref()
            }
        }
    };
}

/// Gives each owner the method of one option. Each has its table in the field `options`.
macro_rules! methods {
    ($owners:tt, $help:expr, $OPTION:ident, $name:ident(impl Into<Selection>)) => {
        methods!(
            @builder $owners, $help, $OPTION, $name(names: impl Into<Selection>)
                => names.into().into()
        );
    };
    ($owners:tt, $help:expr, $OPTION:ident, $name:ident(impl IntoIterator)) => {
        methods!(
            @builder $owners, $help, $OPTION, $name(names: impl IntoIterator<Item: AsRef<str>>)
                => names.into_iter().collect()
        );
    };
    ([$($Owner:ident),*], $help:expr, $OPTION:ident, $name:ident(try $Argument:ty)) => {
        $(impl $Owner {
            #[doc = $help]
            pub fn $name(mut self, $name: $Argument) -> Result<Self> {
                Table::set(&mut self.options, &$OPTION, $name.into())?;
                Ok(self)
            }
        })*
    };
    ($owners:tt, $help:expr, $OPTION:ident, $name:ident($Argument:ty)) => {
        methods!(
            @builder $owners, $help, $OPTION, $name($name: $Argument) => $name.into()
        );
    };
    ([], $help:expr, $OPTION:ident, $name:ident()) => {};
    (
        @builder [$($Owner:ident),*], $help:expr, $OPTION:ident,
        $name:ident($argument:ident: $Argument:ty) => $value:expr
    ) => {
        $(impl $Owner {
            #[doc = $help]
            pub fn $name(mut self, $argument: $Argument) -> Self {
                let result = Table::set(&mut self.options, &$OPTION, $value);
                self.options.fault = self.options.fault.take().or(result.err());
                self
            }
        })*
    };
}

pub(crate) use {methods, options};

/// The macros, and the names that their code uses.
pub(crate) mod prelude {
    pub(crate) use super::{Table, methods, options};
    pub(crate) use crate::message::{Error, Result};
    pub(crate) use crate::named::Provenance;
    pub(crate) use crate::options::opt::Opt;
    pub(crate) use crate::options::value::{Slot, Value};
}
