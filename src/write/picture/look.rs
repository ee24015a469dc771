//! How a node and the branch to it are drawn.

const COLOUR_CLASSES: [&str; 10] = ["g0", "g1", "g2", "g3", "g4", "g5", "g6", "g7", "g8", "g9"];
/// How many colours there are for groups and representatives.
pub const COLOURS: u8 = COLOUR_CLASSES.len() as u8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    /// It is first so that looks sort in the order in which their branches are painted.
    pub branch: Option<Tone>,
    pub shape: Shape,
    pub tone: Tone,
}

/// A colour with a meaning. Where two overlap, the later one is on top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    /// The plan does not touch it.
    Off,
    /// That of a group or a representative, below [`COLOURS`].
    Colour(u8),
    /// It goes the plan's way.
    On,
    /// It is removed, or stays too deep.
    Bad,
    /// The plan adds it.
    New,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    None,
    Dot,
    Square,
    Cross,
    /// A dot with the head of an arrow before it.
    Arrow,
    And,
    Or,
    /// A gate that needs so many of its inputs.
    Voting,
    /// Stands for an inner node that is drawn in full elsewhere.
    Transfer,
}

impl Tone {
    pub fn on_if(is_on: bool) -> Self {
        if is_on { Self::On } else { Self::Off }
    }

    /// Its class in the style sheet.
    pub fn class(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Colour(colour) => COLOUR_CLASSES[usize::from(colour)],
            Self::On => "on",
            Self::Bad => "bad",
            Self::New => "new",
        }
    }
}

impl Shape {
    /// Its outline around the origin, as the data of an SVG path.
    pub fn path(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Dot => "M-4.5 0a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0",
            Self::Square => "M-5-5h10v10h-10z",
            Self::Cross => "M-5-3l2-2 3 3 3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3z",
            Self::Arrow => "M-4.5 0a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0M-6 0l-7-4v8z",
            Self::And => "M-7 7v-7a7 7 0 0 1 14 0v7z",
            Self::Or => "M-7 8q0-11 7-16q7 5 7 16q-7-6-14 0z",
            Self::Voting => "M-7 5q0-8 7-13q7 5 7 13q-7-6-14 0zM-7 8.5q7-6 14 0q-7-6-14 0z",
            Self::Transfer => "M-7 6l7-12 7 12z",
        }
    }
}
