//! Why a solver or a checker gives no result. It names nodes by their numbers; a question in names
//! has an error of its own, in `message`.

use std::fmt;

/// The most nodes that a [`Tree`](crate::Tree) may have below its root, and the most pages of
/// [`Links`](crate::Links).
pub const MAX_NODES: usize = 1_000_000_000;

/// Why a call gave no result. [`Error::kind`] sorts the causes into a few groups.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Error {
    /// The input has more than [`MAX_NODES`] nodes.
    TooLarge,
    /// `parent` does not come before its child `node`.
    #[non_exhaustive]
    ParentOrder { node: u32, parent: u32 },
    /// Edges put `node` under both `first` and `second`.
    #[non_exhaustive]
    TwoParents { node: u32, first: u32, second: u32 },
    /// Edges give neither `first` nor `second` a parent.
    #[non_exhaustive]
    SeveralRoots { first: u32, second: u32 },
    /// Edges make `node` its own ancestor.
    #[non_exhaustive]
    Cycle { node: u32 },
    /// An edge, a link or an option names a `node` that does not exist.
    #[non_exhaustive]
    NoSuchNode { node: u32 },
    /// An option that takes leaves names `node`, which has children.
    #[non_exhaustive]
    NotALeaf { node: u32 },
    /// `node` is both required and excluded.
    #[non_exhaustive]
    RequiredAndExcluded { node: u32 },
    /// The value of `option` is not what it `must_be`.
    #[non_exhaustive]
    BadOption {
        option: &'static str,
        must_be: &'static str,
    },
    /// A text is no threshold, for this `reason`.
    #[non_exhaustive]
    BadThreshold { reason: String },

    /// `node` needs the weight `needed` from its children, and they can give at most `available`.
    #[non_exhaustive]
    Unattainable {
        node: u32,
        needed: u128,
        available: u128,
    },
    /// `kept` tips must stay, but only `tips` may.
    #[non_exhaustive]
    TooManyKept { kept: usize, tips: usize },
    /// No tip that may be kept is near enough to so many `unserved` tips, of which `node` is one.
    /// This `radius` would do, unless it is infinite.
    #[non_exhaustive]
    OutOfReach {
        node: u32,
        unserved: usize,
        radius: f64,
    },
    /// The share that is asked for is more than any plan has, which is at `most` this share.
    #[non_exhaustive]
    ShareOutOfReach { most: f64 },
    /// The time limit came before any plan was found, and before any proof that there is none.
    OutOfTime,
    /// The `group` needs so many tips, for its minimum or for those kept, and may have the `most`.
    #[non_exhaustive]
    GroupOverfull {
        group: u32,
        needed: usize,
        most: usize,
    },
    /// The groups' limits allow no plan of so many `tips`. The nearest size that they allow is
    /// `limit`.
    #[non_exhaustive]
    GroupsDisallow { tips: usize, limit: usize },

    /// The plan holds a `node` that it may not, for this `reason`.
    #[non_exhaustive]
    Forbidden { node: u32, reason: &'static str },
    /// The plan lacks `node`, which must be kept.
    #[non_exhaustive]
    Missing { node: u32 },
    /// The plan has `size` links, and at most `limit` are allowed.
    #[non_exhaustive]
    OverBudget { size: usize, limit: usize },
    /// The plan has `size` nodes where `wanted` are due.
    #[non_exhaustive]
    WrongSize { size: usize, wanted: usize },
    /// With the plan, the weight `agreeing` of the `total` under the root agrees, which gives the
    /// wrong outcome.
    #[non_exhaustive]
    WrongOutcome {
        agreeing: u128,
        total: u128,
        blocking: bool,
    },
    /// The plan removes `parent` and leaves its child `node`.
    #[non_exhaustive]
    ParentGone { node: u32, parent: u32 },
    /// The plan spans `length` where `wanted` is due.
    #[non_exhaustive]
    TooShort { length: f64, wanted: f64 },
    /// The plan has the weight `covered` within the radius, where `wanted` is due.
    #[non_exhaustive]
    TooLittleCovered { covered: f64, wanted: f64 },
    /// With the plan, the tip `node` is at this `distance` from the nearest kept tip, beyond the
    /// radius.
    #[non_exhaustive]
    TooFar { node: u32, distance: f64 },
    /// The plan holds `size` tips of the group with the number `group`, whose limit is `limit`.
    #[non_exhaustive]
    GroupSize {
        group: u32,
        size: usize,
        limit: usize,
    },
    /// With the plan, `page` is at `depth` (`None` if nothing leads to it), beyond the limit
    /// `clicks`.
    #[non_exhaustive]
    TooDeep {
        page: u32,
        depth: Option<u32>,
        clicks: u32,
    },
}

/// The broad group of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The graph or the options are malformed, or pass a limit.
    BadInput,
    /// The question is well formed, and no plan answers it.
    NoPlan,
    /// A checker rejected the plan.
    InvalidPlan,
    /// The output could not be written.
    Output,
    /// The call was cancelled.
    Cancelled,
}

impl Error {
    /// The group that this error belongs to.
    pub fn kind(&self) -> ErrorKind {
        use Error::*;
        match self {
            TooLarge
            | ParentOrder { .. }
            | TwoParents { .. }
            | SeveralRoots { .. }
            | Cycle { .. }
            | NoSuchNode { .. }
            | NotALeaf { .. }
            | RequiredAndExcluded { .. }
            | BadOption { .. }
            | BadThreshold { .. }
            | OutOfTime => ErrorKind::BadInput,
            Unattainable { .. }
            | TooManyKept { .. }
            | OutOfReach { .. }
            | ShareOutOfReach { .. }
            | GroupOverfull { .. }
            | GroupsDisallow { .. } => ErrorKind::NoPlan,
            Forbidden { .. }
            | Missing { .. }
            | OverBudget { .. }
            | WrongSize { .. }
            | WrongOutcome { .. }
            | ParentGone { .. }
            | TooShort { .. }
            | TooLittleCovered { .. }
            | TooFar { .. }
            | GroupSize { .. }
            | TooDeep { .. } => ErrorKind::InvalidPlan,
        }
    }

    /// The message, with nodes and weights spelled by the caller.
    pub(crate) fn describe(
        &self,
        name: &dyn Fn(u32) -> String,
        weight: &dyn Fn(u128) -> String,
    ) -> String {
        use Error::*;
        match *self {
            TooLarge => format!("the limit is {MAX_NODES} nodes"),
            ParentOrder { node, parent } => {
                format!("the parent of node {node} must come before it, and is {parent}")
            }
            TwoParents {
                node,
                first,
                second,
            } => format!(
                "{} has two parents, {} and {}",
                name(node),
                name(first),
                name(second)
            ),
            SeveralRoots { first, second } => format!(
                "a tree has one root, but neither {} nor {} has a parent",
                name(first),
                name(second)
            ),
            Cycle { node } => format!("{} is its own ancestor", name(node)),
            NoSuchNode { node } => format!("there is no node {node}"),
            NotALeaf { node } => format!(
                "{} is not a leaf; name the leaves under it instead",
                name(node)
            ),
            RequiredAndExcluded { node } => {
                format!("{} is both required and excluded; choose one", name(node))
            }
            BadOption { option, must_be } => format!("{option} must be {must_be}"),
            BadThreshold { ref reason } => reason.clone(),
            Unattainable {
                node,
                needed,
                available,
            } => {
                let needed = weight(needed);
                let available = weight(available);
                format!(
                    "{} needs {needed} and can get at most {available}",
                    name(node)
                )
            }
            TooManyKept { kept, tips } => {
                format!("{kept} tips must be kept, which is more than the {tips} allowed")
            }
            OutOfReach {
                node,
                unserved,
                radius,
            } => {
                let tips = match unserved {
                    1 => format!("1 tip, {}", name(node)),
                    _ => format!("{unserved} tips, such as {}", name(node)),
                };
                if !radius.is_finite() {
                    return format!("no candidate could stand for {tips}");
                }
                // Ten digits are within the tolerance of a radius.
                let radius: f64 = format!("{radius:.9e}").parse().unwrap_or(radius);
                format!("no candidate is near enough to {tips}; a radius of {radius} would do")
            }
            ShareOutOfReach { most } => {
                let percent = (most * 1e4 + 1e-9).floor().min(9999.0) / 100.0;
                format!("the tips that may be kept retain no more than about {percent}%")
            }
            OutOfTime => "no plan was found within the time limit, though there may be one".into(),
            TooLittleCovered { covered, wanted } => {
                format!("the plan has {covered} within the radius, short of {wanted}")
            }
            TooFar { node, distance } if distance.is_finite() => format!(
                "{} is {distance} from the nearest kept tip, which is beyond the radius",
                name(node)
            ),
            TooFar { node, .. } => format!("no kept tip stands for {}", name(node)),
            GroupSize { group, size, limit } => {
                format!("the plan has {size} tips of group {group}, whose limit is {limit}")
            }
            GroupOverfull {
                group,
                needed,
                most,
            } => {
                format!("group {group} needs {needed} tips, and may have {most}")
            }
            GroupsDisallow { tips, limit } => {
                let verb = if tips < limit {
                    "need"
                } else {
                    "may have only"
                };
                format!("{tips} tips are asked for, and the groups {verb} {limit}")
            }
            Forbidden { node, reason } => format!("{} {reason}", name(node)),
            Missing { node } => format!("{} must be kept, and is not in the plan", name(node)),
            OverBudget { size, limit } => {
                format!("the plan has {size} links, and the budget is {limit}")
            }
            WrongSize { size, wanted } => {
                format!("the plan must name exactly {wanted}, and names {size}")
            }
            WrongOutcome {
                agreeing,
                total,
                blocking,
            } => {
                let outcome = if blocking {
                    "still fires"
                } else {
                    "does not fire"
                };
                format!(
                    "the root, {}, {outcome}: it gets {} of {}",
                    name(0),
                    weight(agreeing),
                    weight(total)
                )
            }
            ParentGone { node, parent } => format!(
                "{} stays, but its parent, {}, is gone",
                name(node),
                name(parent)
            ),
            TooShort { length, wanted } => {
                format!("the plan spans a length of {length}, short of {wanted}")
            }
            TooDeep {
                page, depth: None, ..
            } => format!("{} cannot be reached from home", name(page)),
            TooDeep {
                page,
                depth: Some(depth),
                clicks,
            } => {
                format!(
                    "{} is too deep: {depth} clicks in, where the limit is {clicks}",
                    name(page)
                )
            }
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.describe(&|node| format!("node {node}"), &|weight| weight.to_string()))
    }
}

impl std::error::Error for Error {}

/// Refuses `option` unless it `holds`.
pub(crate) fn require(
    holds: bool,
    option: &'static str,
    must_be: &'static str,
) -> Result<(), Error> {
    if holds {
        Ok(())
    } else {
        Err(Error::BadOption { option, must_be })
    }
}
