//! The enums that options choose from.

use crate::message::Error;

/// Defines an enum that an option chooses from. Each variant has a name, and may have others.
macro_rules! choices {
    (
        $(#[$about:meta])*
        pub enum $Enum:ident {
            $($(#[$meaning:meta])* $Variant:ident = $name:literal $(| $other:literal)*,)+
        }
    ) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $Enum {
            $($(#[$meaning])* $Variant,)+
        }

        impl $Enum {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$Variant),+];

            /// The name that [`str::parse`] reads.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$Variant => $name,)+
                }
            }
        }

        impl std::str::FromStr for $Enum {
            type Err = $crate::message::Error;

            fn from_str(text: &str) -> $crate::message::Result<Self> {
                match text {
                    $($name $(| $other)* => Ok(Self::$Variant),)+
                    _ => Err($crate::message::Error::new(format!(
                        "{} is no choice; choose from {}",
                        $crate::named::words::quote(text),
                        [$($name),+].join(", ")
                    ))),
                }
            }
        }

        impl std::fmt::Display for $Enum {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str(self.name())
            }
        }

        impl $crate::options::choices::OneOf for $Enum {
            const NAMES: &[&[&str]] = &[$(&[$name $(, $other)*]),+];
        }
    };
}
pub(crate) use choices;

/// An enum that [`choices`] has defined.
pub trait OneOf: std::str::FromStr<Err = Error> + std::fmt::Display {
    /// The names of each choice, of which the first is shown.
    const NAMES: &[&[&str]];
}

choices! {
    /// The format of an input, for when its content should not decide.
    pub enum InputFormat {
        /// Bare numbers, as the contest's judge gives them.
        Judge = "judge",
        /// Rows of text with a comma, a semicolon, a tab or a bar between their cells.
        Table = "table" | "csv" | "tsv" | "psv" | "edges",
        /// An Excel workbook.
        Xlsx = "xlsx",
        /// Records or nested objects in JSON.
        Json = "json",
        /// Trees in Newick's parentheses.
        Newick = "newick" | "nwk",
        /// The trees of a NEXUS file.
        Nexus = "nexus" | "nex",
        /// A fault tree in the XML of the Open-PSA Model Exchange Format.
        OpenPsa = "open-psa" | "opsa" | "mef",
        /// A folder of HTML, as its files are, whatever server's code they hold.
        Html = "html",
        /// A folder of Markdown.
        Markdown = "markdown" | "md",
    }
}

choices! {
    /// A way to write an answer, a verdict or a curve.
    pub enum Format {
        /// The value alone, as a judge expects it.
        Answer = "answer",
        /// For a person: the answer, what was read and assumed, and the plan, of which a stream
        /// gets only the start.
        Summary = "summary",
        /// The plan, a name a line.
        List = "list",
        /// One object on one line.
        Json = "json",
        /// The plan or the curve, with commas.
        Csv = "csv",
        /// Every tip, page or node, with tabs.
        Table = "table",
        /// The pruned tree.
        Newick = "newick",
        /// The pruned tree, with the annotations of its nodes.
        Nexus = "nexus",
        /// A picture.
        Svg = "svg",
        /// A report in one file.
        Html = "html",
        /// A site's faults, one a line and sorted.
        Baseline = "baseline",
    }
}

choices! {
    /// What a gate can fail on.
    #[derive(PartialOrd, Ord)]
    #[cfg_attr(feature = "transfer", derive(serde::Deserialize))]
    #[derive(serde::Serialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Fault {
        /// A page that no clicks lead to from home.
        Unreachable = "unreachable",
        /// A page that is too many clicks from home. A gate for these fails on unreachable pages
        /// too.
        Deep = "deep",
        /// A link to an address of the site that fails.
        Broken = "broken",
    }
}

impl AsRef<str> for Fault {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

choices! {
    /// What the tips that [`Prune::tips`](crate::ask::Prune::tips) keeps are chosen for.
    pub enum Objective {
        /// To span the greatest length.
        Length = "length",
        /// To leave the farthest tip as near to a kept one as it can be.
        Farthest = "farthest",
        /// To make the sum of all tips' distances to a kept one the least.
        Typical = "typical",
    }
}

choices! {
    /// What stands between the whole part of a number and its fraction.
    pub enum DecimalMark {
        /// As in `1,234.5`.
        Point = "point" | ".",
        /// As in `1.234,5`.
        Comma = "comma" | ",",
    }
}

choices! {
    /// What a team without a weight counts toward its parent's threshold.
    pub enum TeamWeight {
        /// What its members weigh together.
        Sum = "sum",
        /// 1, whatever its members weigh.
        One = "one",
    }
}
