//! The usual titles of columns, and the usual words in cells.

use crate::named::Role::{self, *};

/// A longer cell is no usual title, whatever it starts and ends with.
pub const LONGEST: usize = 63;

/// What stands in a cell for a value of JSON that is no text or number.
pub const NESTED: &str = "(a list or an object)";

/// The normalized titles for a `role`, the most usual first.
fn titles(role: Role) -> &'static str {
    match role {
        Id => {
            "id employeeid empid empno employeenumber employeeno nodeid staffid personid userid \
             childid key code path fullpath outlinenumber wbs child employee employeename node \
             member person name fullname folder directory file filename"
        }
        Parent => {
            "parent parentid pid manager managerid mgr mgrid linemanager reportsto reportingto \
             supervisor boss superior"
        }
        Label => "label displayname fullname name employeename",
        Cost => "cost costs",
        Weight => {
            "weight weights shares votes stake seats sharesheld numberofshares numberofvotes \
             noofshares ordinaryshares shareholding votingpower votingrights votingweight"
        }
        Threshold => "threshold thresholds thresholdpct thresholdpercent gate gatetype",
        Length => "length branchlength edgelength brlen",
        Probability => "probability prob failureprobability",
        Level => "level0 level1 level2 level3 lvl1 lvl2 tier1 tier2",
        Depth => "depth level outlinelevel lvl indent indentlevel",
        // `page` and `url` come last: beside a `referer` or a `source`, they are the linked page.
        Source => {
            "source from origin src sourceurl fromurl sourcepage frompage linkfrom sourcepageurl \
             urlfrom linkingpage linkingurl referer referrer refererurl referrerurl httpreferer \
             referringurl referringpage referringpageurl linkedfrom foundon foundonurl parenturl \
             parentpage parentname parent sourceid fromid fromnodeid \
             urlsource pagesource origine urldorigine depuis de \
             quelle quellurl quellseite von \
             fuente origen urldeorigen urlorigen páginadeorigen desde \
             page pageurl url"
        }
        // In a crawler's export that has a "Destination" or a "To", "Target" is the link's HTML
        // attribute, so it ranks lower. The same holds in each language.
        Target => {
            "destination to destino hasta hacia nach vers à zielurl zielseite urldedestination \
             urlcible pagecible urldedestino urldestino páginadedestino \
             target dst dest targeturl tourl destinationurl targetpage topage linkto linksto \
             targetpageurl destinationpage urlto linkedpage linkedurl linkurl link href \
             linksurl links outlinks targetid toid tonodeid \
             ziel cible objetivo \
             url pageurl page"
        }
        Name => {
            "address url urls pageurl fullurl loc uri adresse dirección indirizzo endereço \
             toppages landingpage pagepath pagepathandscreenclass pagelocation page pages \
             pageslespluspopulaires häufigsteseiten seite seiten páginasprincipales página páginas \
             path strain name names id ids taxon taxa tip tips leaf leaves node sample sampleid \
             accession species isolate genome seqname label employeeid"
        }
    }
}

impl Role {
    /// How usual the `title` is for this role, 0 being the most; `None` if it is not.
    pub fn rank(self, title: &str) -> Option<usize> {
        let title = normalized(title);
        if let Some(rank) = titles(self).split(' ').position(|usual| usual == title) {
            return Some(rank);
        }
        (self == Parent && is_key_of_parent(&title)).then_some(usize::MAX)
    }

    /// Whether a word of the `title` suggests this amount, as in "Shares vested".
    pub fn is_suggested_by(self, title: &str) -> bool {
        let hints = match self {
            Weight => "weight shares votes stake seats voting holding holdings ownership",
            Threshold => "threshold quorum majority",
            _ => return false,
        };
        let mut words = title.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| hints.split(' ').any(|hint| hint.eq_ignore_ascii_case(word)))
    }
}

/// The words that a longer title for parents contains.
const PARENTS: &str = "parent manager mgr reportsto reportingto supervisor boss superior";

/// Whether a normalized title is like that of "Parent Account Key" or "Manager's e-mail".
fn is_key_of_parent(title: &str) -> bool {
    const KEYS: [&str; 7] = ["id", "key", "code", "name", "number", "no", "email"];
    PARENTS.split(' ').any(|parent| title.starts_with(parent))
        && KEYS.iter().any(|key| title.ends_with(key))
}

/// Whether the `title` holds a usual one for parents, as "Reports to Senior Post" does. So does the
/// cell "Sales Manager", which is why this alone shows no header.
pub fn holds_parent_title(title: &str) -> bool {
    let title = normalized(title);
    title.len() <= LONGEST && PARENTS.split(' ').any(|parent| title.contains(parent))
}

/// Whether the `title` is a usual one for any role that is found without an option.
pub fn is_usual(title: &str) -> bool {
    let mut roles = [Id, Parent, Label, Source, Target]
        .into_iter()
        .chain(Role::AMOUNTS);
    title.len() <= LONGEST && roles.any(|role| role.rank(title).is_some())
}

/// Whether a `title` is the `name` that the user gave, but for what [`normalized`] drops.
pub fn is_alike(title: &str, name: &str) -> bool {
    let key = normalized(name);
    title == name || !key.is_empty() && normalized(title) == key
}

/// A title without case, spacing, punctuation or a unit in brackets: "Cost (EUR)" is "cost".
pub fn normalized(title: &str) -> String {
    let before_unit = title
        .split(['(', '['])
        .find(|part| !part.trim().is_empty())
        .unwrap_or_default();
    before_unit
        .chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether the `word` is in a `list` of words separated by spaces.
pub fn is_one_of(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Whether the cell is one of the ways in which programs and people write "nothing".
pub fn is_null(cell: &str) -> bool {
    let nulls = [
        "", "-", "--", "–", "—", "null", "(null)", "[null]", "\\n", "none", "nil", "n/a", "#n/a",
        "na", "<na>", "nan",
    ];
    nulls.iter().any(|null| cell.eq_ignore_ascii_case(null))
}

pub fn is_number(cell: &str) -> bool {
    cell.starts_with(|letter: char| !letter.is_alphabetic()) && cell.parse::<f64>().is_ok()
}

/// Whether the cell is a number in any dress, such as `$1,200`, `12.5%` or a date in digits.
pub fn is_figure(cell: &str) -> bool {
    let has_digit = cell.bytes().any(|byte| byte.is_ascii_digit());
    has_digit && !cell.contains(char::is_alphabetic) || is_number(cell)
}

/// Titles that say whose a row is.
pub const HOLDERS: &str =
    "shareholder stockholder stakeholder holder investor owner validator voter delegate signer";

/// Whether a `title` is one of the `words`, also as in "Holders" or "Name of holder".
pub fn is_titled(title: &str, words: &str) -> bool {
    let title = normalized(title);
    let stem = title.strip_prefix("nameof").unwrap_or(&title);
    let mut stems = ["", "s", "name", "id"]
        .iter()
        .filter_map(|end| stem.strip_suffix(end));
    stems.any(|stem| is_one_of(stem, words))
}

/// Titles of a column that only counts or ranks the rows.
pub const RANKS: &str = "rank ranking position pos place index row unnamed0";

/// Whether a `title` is that of numbers beside names: a rank, or an amount.
pub fn is_title_of_numbers(title: &str) -> bool {
    let is_rank = title == "#" || is_one_of(&normalized(title), RANKS);
    is_rank || Weight.rank(title).is_some() || Cost.rank(title).is_some()
}

/// A yes or a no, as crawlers and spreadsheets write it.
pub fn parse_bool(cell: &str) -> Option<bool> {
    let is_among = |words: &str| words.split(' ').any(|word| cell.eq_ignore_ascii_case(word));
    if is_among("true yes 1 wahr vrai verdadero") {
        return Some(true);
    }
    is_among("false no 0 falsch faux falso").then_some(false)
}
