//! The types that crawlers give the rows of their exports.

use crate::message::{Place, Result, Warning};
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
    /// Whether that is only so if all rows have the one type.
    may_be_crawl: bool,
    guessed_rows: usize,
    first_guess: Option<Place>,
}

impl TypeColumn {
    /// A crawler, which also gives statuses, has one type for links and many for the rest. Other
    /// programs have their own kinds of link.
    pub fn new(column: usize, crawler_types: &[RowType], has_statuses: bool) -> Self {
        let is_crawl = has_statuses && crawler_types.contains(&RowType::Link);
        Self {
            column,
            names: Interner::default(),
            kinds: Vec::new(),
            guess: if is_crawl {
                RowType::Other
            } else {
                RowType::Link
            },
            may_be_crawl: has_statuses || !crawler_types.is_empty(),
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

    /// Refuses unknown types that may be links or not, and warns of those that were skipped.
    pub fn finish(&self) -> Result<Option<Warning>> {
        let Some(place) = self.first_guess else {
            return Ok(None);
        };
        let types = self.names.strings().iter().zip(&self.kinds);
        let unknown = words::list(
            types
                .filter(|(_, kind)| kind.is_none())
                .map(|(name, _)| name),
        );
        if self.guess == RowType::Other {
            let rows = count(self.guessed_rows, "row");
            let are = agree(self.guessed_rows, "is", "are");
            let text = format!("{rows} {are} skipped, as no hyperlink by the type: {unknown}");
            return Ok(Some(place.warning(text)));
        }
        if self.may_be_crawl && self.kinds.len() > 1 {
            return Err(place.error(format!(
                "it is not known whether visitors click rows of the type {unknown}; write \
                 \"Hyperlink\" for what they click, and delete the other rows"
            )));
        }
        Ok(None)
    }
}
