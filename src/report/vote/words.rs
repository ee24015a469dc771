//! The words for a vote, by what its nodes are.

use crate::named::Subject;

pub struct Words {
    pub leaf: &'static str,
    pub inner: &'static str,
    /// What an inner node counts.
    pub members: &'static str,
    /// What one inner node does when it has enough, and what several do.
    pub fires: [&'static str; 2],
    pub is_stopped: [&'static str; 2],
    /// What a leaf of the plan does, for a vote and for a block.
    pub in_plan: [&'static str; 2],
    /// What the terms mean, for a reader who has not met them.
    pub explanation: &'static str,
}

pub fn of(subject: Subject) -> &'static Words {
    match subject {
        Subject::Nodes => &Words {
            leaf: "leaf",
            inner: "node",
            members: "children",
            fires: ["fires", "fire"],
            is_stopped: ["is stopped", "are stopped"],
            in_plan: ["chosen", "refusing"],
            explanation: "a leaf has no children; any other node fires when it has enough, and \
                          then counts toward its parent",
        },
        Subject::Staff => &Words {
            leaf: "person",
            inner: "team",
            members: "members",
            fires: ["agrees", "agree"],
            is_stopped: ["is stopped", "are stopped"],
            in_plan: ["chosen", "refusing"],
            explanation: "a team is a manager's direct reports, and counts as one member of the \
                          team above; the people are those who manage nobody",
        },
        Subject::Holders => &Words {
            leaf: "holder",
            inner: "team",
            members: "members",
            fires: ["agrees", "agree"],
            is_stopped: ["is stopped", "are stopped"],
            in_plan: ["chosen", "refusing"],
            explanation: "the list has no parents, so its holders are one team",
        },
        Subject::Faults => &Words {
            leaf: "event",
            inner: "gate",
            members: "inputs",
            fires: ["fails", "fail"],
            is_stopped: ["holds", "hold"],
            in_plan: ["occurs", "prevented"],
            explanation: "the events of a cut set together cause the top event; preventing those \
                          of a path set prevents it",
        },
    }
}
