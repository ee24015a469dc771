//! Which columns of a table of links hold what.

use super::row_type::RowType;
use crate::message::Result;
use crate::named::Role;
use crate::options::PAGES;
use crate::read::site::SiteSettings;
use crate::read::site::addresses::HOW_TO_CRAWL;
use crate::read::site::http;
use crate::read::site::sniff::{cells_if_full, first_cells, unclear_column};
use crate::read::table::Table;
use crate::read::table::header::Header;
use crate::read::table::vocabulary::{is_number, is_usual, normalized};

const TYPE_TITLES: &str = "type linktype typ linktyp tipo typedelien tipodeenlace tipodelink";
/// Titles of targets that say that a row is a page, with all its links in one cell.
const LIST_TITLES: &str = "linksurl links outlinks";

pub struct LinkColumns {
    pub source: usize,
    pub target: usize,
    /// The type of each row.
    pub kind: Option<usize>,
    /// The HTTP status of each end.
    pub source_status: Option<usize>,
    pub target_status: Option<usize>,
    /// The addresses that redirect to the source, as advertools lists them.
    pub former_names: Option<usize>,
}

impl LinkColumns {
    /// An option comes first, then a usual title, and then a column's position.
    pub fn choose(table: &Table, header: &Header, settings: &SiteSettings) -> Result<Self> {
        refuse_link_checker(header)?;
        let wanted = settings.wanted();
        let source = header.named(&wanted, Role::Source)?;
        let target = header.named(&wanted, Role::Target)?;
        let is_named = source.is_some() || target.is_some();
        let are_named = source.is_some() && target.is_some();
        let source = source.or_else(|| usual_besides(header, Role::Source, target));
        let target = target.or_else(|| usual_besides(header, Role::Target, source));
        let is_found = source.is_some() && target.is_some();
        if !is_named && !is_found {
            refuse_list_of_pages(table, header)?;
        }
        let Some((source, target)) = complete_by_position(header, source, target) else {
            return Err(header.unclear(&[Role::Source, Role::Target]));
        };
        let mut columns = Self {
            source,
            target,
            kind: header.titled(TYPE_TITLES),
            source_status: None,
            target_status: None,
            former_names: header.titled("redirecturls"),
        };
        columns.kind.take_if(|kind| [source, target].contains(kind));

        let is_settled = are_named
            || is_found && !columns.may_be_swapped(header)
            || header.width == 2 && (is_named || columns.has_telling_title(header))
            || is_plain_edge_list(table, header);
        if !is_settled {
            return Err(header.unclear(&[Role::Source, Role::Target]));
        }
        columns.find_statuses(table, header);
        columns.require_titles(table, header)?;
        Ok(columns)
    }

    /// Whether a row is a page, with all its links in one cell.
    pub fn lists_links(&self, header: &Header) -> bool {
        header.titled(LIST_TITLES) == Some(self.target)
    }

    /// Titles such as `page,url` fit either end.
    fn may_be_swapped(&self, header: &Header) -> bool {
        header.usual(Role::Target).contains(&self.source)
            && header.usual(Role::Source).contains(&self.target)
    }

    /// Whether some title fits only the end that its column is taken for.
    fn has_telling_title(&self, header: &Header) -> bool {
        let [sources, targets] = [Role::Source, Role::Target].map(|role| header.usual(role));
        sources.contains(&self.source) && !targets.contains(&self.source)
            || targets.contains(&self.target) && !sources.contains(&self.target)
    }

    /// A title may say whose status it is, as "Source HTTP status code" does. If not, it is that of
    /// the target, or of the page whose links the row lists.
    fn find_statuses(&mut self, table: &Table, header: &Header) {
        let titled = |ends: &[&str]| http::status_column(table, header, ends);
        self.source_status = titled(&["source", "sourceurl", "from", "referringpage"]);
        self.target_status = titled(&["target", "targeturl", "to", "destination", "link"]);
        let unsaid = titled(&[""]);
        if self.lists_links(header) {
            self.source_status = self.source_status.or(unsaid);
        } else {
            self.target_status = self.target_status.or(unsaid);
        }
    }

    /// Refuses columns that look like types or statuses, under a title that is not known.
    fn require_titles(&self, table: &Table, header: &Header) -> Result<()> {
        let has_statuses = self.source_status.or(self.target_status).is_some();
        // Where a row is a page, no column has a type for each of its links.
        let lacks_types = self.kind.is_none() && !self.lists_links(header);
        for column in 0..header.width {
            let is_known = header
                .titles
                .get(column)
                .is_some_and(|title| is_usual(title));
            if is_known || column == self.source || column == self.target {
                continue;
            }
            let cells = cells_if_full(table, header, column);
            let (content, title) = if lacks_types && are_types(&cells) {
                ("types of links", "Type")
            } else if !has_statuses && http::are_mixed_statuses(&cells) {
                ("HTTP statuses", "Status Code")
            } else {
                continue;
            };
            return Err(unclear_column(header, column, content, title));
        }
        Ok(())
    }

    /// The types in the first rows that only a crawler would give.
    pub fn crawler_types(&self, table: &Table, header: &Header) -> Vec<RowType> {
        let cells = self.kind.map(|column| first_cells(table, header, column));
        let cells = cells.into_iter().flatten();
        cells.filter_map(RowType::of_crawler).collect()
    }
}

/// Whether most `cells` are known types, and not all of them links.
fn are_types(cells: &[&str]) -> bool {
    let kinds: Vec<RowType> = cells.iter().filter_map(|cell| RowType::of(cell)).collect();
    2 * kinds.len() > cells.len() && kinds.iter().any(|&kind| kind != RowType::Link)
}

/// The column with the most usual title for the `role`, other than one that is `taken`.
fn usual_besides(header: &Header, role: Role, taken: Option<usize>) -> Option<usize> {
    header
        .usual(role)
        .into_iter()
        .find(|&column| Some(column) != taken)
}

/// Without a header, or under the numbers that a data frame has for one, the first column links to
/// the second. Any others hold weights, or the attributes that NetworkX writes.
fn is_plain_edge_list(table: &Table, header: &Header) -> bool {
    let mut others = (2..header.width).flat_map(|column| first_cells(table, header, column));
    header.titles.iter().all(|title| is_number(title))
        && others.all(|cell| is_number(cell) || cell.starts_with('{'))
}

/// A link checker visits each address once, and names only the page on which it first met it.
fn refuse_link_checker(header: &Header) -> Result<()> {
    let has_parent = header.titled("parent parentname parenturl").is_some();
    if has_parent
        && header
            .titled("state failuredetails valid urlname")
            .is_some()
    {
        return Err(header.place.error(format!(
            "this is a link checker's export, which gives one parent for each address, so it \
             cannot show depths; {HOW_TO_CRAWL}"
        )));
    }
    Ok(())
}

/// A crawler also exports its pages, with a status for each but no source and target.
fn refuse_list_of_pages(table: &Table, header: &Header) -> Result<()> {
    let top = table.first.row(header.start.saturating_sub(1));
    let has_page = top.filled().any(|title| Role::Name.rank(title).is_some());
    if has_page
        && top
            .filled()
            .any(|title| http::is_status_title(&normalized(title)))
    {
        return Err(top.place().error(format!(
            "this is a list of pages, not of links; export the crawl's links (\"All Inlinks\"), \
             and pass this file with {PAGES}"
        )));
    }
    Ok(())
}

/// The source and the target. In a table of two columns, or of more without titles, those that are
/// not known are among the first two.
fn complete_by_position(
    header: &Header,
    source: Option<usize>,
    target: Option<usize>,
) -> Option<(usize, usize)> {
    let is_plain = header.width == 2 || (header.width > 2 && header.titles.is_empty());
    match (source, target) {
        (Some(source), Some(target)) if source != target => Some((source, target)),
        (Some(source @ 0..2), None) if is_plain => Some((source, 1 - source)),
        (None, Some(target @ 0..2)) if is_plain => Some((1 - target, target)),
        (None, None) if is_plain => Some((0, 1)),
        _ => None,
    }
}
