//! The words for a vote, by what its nodes are. Where there are two, the second is for a block.

use super::vote::Vote;
use crate::named::words::plural;
use crate::named::{Hierarchy, Subject};

pub struct Words {
    pub leaf: &'static str,
    pub inner: &'static str,
    /// What an inner node counts.
    pub members: &'static str,
    /// What a leaf of the plan does, and an inner node that goes its way.
    leaf_does: [&'static str; 2],
    pub inner_does: [&'static str; 2],
    /// The same of an inner node, after "cannot".
    pub inner_can: [&'static str; 2],
    /// What one plan is called, and the titles of its leaves and of those inner nodes.
    pub plan: [&'static str; 2],
    pub titles: [[&'static str; 2]; 2],
    /// What an inner node needs, and what it has.
    pub tally: [[&'static str; 2]; 2],
    /// What the terms mean, for a reader who has not met them.
    pub explanation: &'static str,
}

const VOTERS: Words = Words {
    leaf: "voter",
    inner: "group",
    members: "members",
    leaf_does: ["agrees", "refuses"],
    inner_does: ["agrees", "is blocked"],
    inner_can: ["agree", "be blocked"],
    plan: ["plan"; 2],
    titles: [
        ["The plan", "What agrees"],
        ["Who refuses", "What is blocked"],
    ],
    tally: [["needs", "in favour"], ["takes to block", "against"]],
    explanation: "a group agrees when enough of its members do, and is itself a member of the \
                  group above; the voters are those who have no members",
};

const FAULTS: Words = Words {
    leaf: "event",
    inner: "gate",
    members: "inputs",
    leaf_does: ["occurs", "is prevented"],
    inner_does: ["fails", "holds"],
    inner_can: ["fail", "hold"],
    plan: ["cut set", "path set"],
    titles: [
        ["The cut set", "What fails"],
        ["The path set", "What holds"],
    ],
    tally: [["needs", "inputs failed"], ["needs", "inputs held"]],
    explanation: "the events of a cut set together cause the top event; preventing those of a path \
                  set prevents it",
};

pub fn of(hierarchy: &Hierarchy) -> &'static Words {
    match hierarchy.subject {
        _ if is_of_faults(hierarchy) => &FAULTS,
        Subject::Staff => &Words {
            leaf: "person",
            inner: "team",
            explanation: "a team is a manager's direct reports, and counts as one member of the \
                          team above; the people are those who manage nobody",
            ..VOTERS
        },
        Subject::Holders => &Words {
            leaf: "holder",
            inner: "team",
            explanation: "the list has no parents, so its holders are one team",
            ..VOTERS
        },
        _ => &VOTERS,
    }
}

/// Whether it is of a fault tree, be that a model or a table.
pub fn is_of_faults(hierarchy: &Hierarchy) -> bool {
    hierarchy.subject == Subject::Faults || hierarchy.is_fault_tree()
}

impl Words {
    pub fn leaf_does(&self, vote: &Vote) -> &'static str {
        self.leaf_does[usize::from(vote.options.block)]
    }

    pub fn inner_does(&self, vote: &Vote) -> &'static str {
        self.inner_does[usize::from(vote.options.block)]
    }

    pub fn plan_noun(&self, vote: &Vote) -> &'static str {
        self.plan[usize::from(vote.options.block)]
    }
}

/// What the value of a vote counts.
pub fn price(vote: &Vote) -> String {
    let leaves = plural(of(&vote.hierarchy).leaf);
    if vote.is_likeliest() {
        "probability".into()
    } else if vote.options.costs.is_some() {
        "cost".into()
    } else if vote.given.is_empty() {
        leaves
    } else {
        format!("{leaves} besides those given")
    }
}
