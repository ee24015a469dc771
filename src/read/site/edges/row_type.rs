//! The types that crawlers give the rows of their exports.

use crate::message::{Place, Warning};
use crate::named::Interner;
use crate::named::words::{self, agree, count};
use crate::read::table::Row;
use crate::read::table::vocabulary::{is_one_of, normalized};

/// What a row stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum RowType {
    Link,
    Redirect,
    /// An image, a script, a canonical address: nothing that a visitor clicks.
    Other,
}

/// What crawlers call a link. These names and those below are normalized.
const HYPERLINKS: &str = "hyperlink href ahref hreflink hyperlien lienhypertexte hipervínculo \
    hiperenlace hiperlink collegamentoipertestuale";
/// What other programs call one. These do not make a table a crawler's export.
const EDGES: &str = "link a anchor text textlink internal external follow dofollow nofollow \
    directed lien enlace";
const OTHERS: &str = "image img css stylesheet js javascript script font video audio iframe frame \
    form misc bild imagen immagine imagem police schriftart fuente divers sonstiges";
/// These have many names, such as "HTTP Redirect" and "Canonique HTML", so a part is enough.
const REDIRECT_PARTS: &str = "redirect refresh hsts weiterleitung umleitung redirecci reindirizz";
pub const CANONICAL_PARTS: &str = "canoni canóni canôni kanoni";
const OTHER_PARTS: &str = "hreflang sitemap relnext relprev amphtml";

impl RowType {
    /// `None` for a type that is not known.
    pub fn of(cell: &str) -> Option<Self> {
        let is_edge = is_one_of(&normalized(cell), EDGES);
        Self::of_crawler(cell).or(is_edge.then_some(Self::Link))
    }

    /// `None` for a type that is not known to be a crawler's.
    pub fn of_crawler(cell: &str) -> Option<Self> {
        let name = normalized(cell);
        let has_any = |parts: &str| parts.split(' ').any(|part| name.contains(part));
        if is_one_of(&name, HYPERLINKS) {
            Some(Self::Link)
        } else if has_any(REDIRECT_PARTS) {
            Some(Self::Redirect)
        } else if is_one_of(&name, OTHERS) || has_any(CANONICAL_PARTS) || has_any(OTHER_PARTS) {
            Some(Self::Other)
        } else {
            None
        }
    }
}

/// The types in a column, as far as it is read.
pub struct TypeColumn {
    column: usize,
    names: Interner,
    /// By name.
    kinds: Vec<Option<RowType>>,
    /// What a type that is not known is taken for.
    guess: RowType,
    guessed_rows: usize,
    first_guess: Option<Place>,
}

impl TypeColumn {
    pub fn new(column: usize, guess: RowType) -> Self {
        Self {
            column,
            names: Interner::default(),
            kinds: Vec::new(),
            guess,
            guessed_rows: 0,
            first_guess: None,
        }
    }

    pub fn type_of(&mut self, row: Row<'_>) -> RowType {
        let cell = row.get(self.column);
        let name = self.names.intern(cell) as usize;
        if name == self.kinds.len() {
            self.kinds.push(RowType::of(cell));
        }
        if let Some(kind) = self.kinds[name] {
            return kind;
        }
        self.guessed_rows += 1;
        self.first_guess.get_or_insert(row.place());
        self.guess
    }

    /// The warning that some types were not known.
    pub fn warning(&self) -> Option<Warning> {
        let place = self.first_guess?;
        let types = self.names.strings().iter().zip(&self.kinds);
        let unknown = types.filter(|(_, kind)| kind.is_none());
        let taken = match self.guess {
            RowType::Link => "counted",
            _ => "not counted",
        };
        Some(place.warning(format!(
            "{} of a type that is not known {} {taken}: {}; write \"Hyperlink\" for what visitors \
             click, and delete the other rows",
            count(self.guessed_rows, "row"),
            agree(self.guessed_rows, "is", "are"),
            words::list(unknown.map(|(name, _)| name)),
        )))
    }
}
