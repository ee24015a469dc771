//! The kinds of page that a site does not want found.

/// Why a page need not be reached. Of several reasons, the first holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Unlisted {
    /// By `robots.txt`, where that is read.
    Disallowed,
    /// A numbered page of a listing. It is often `noindex` or a duplicate too.
    Listing,
    ErrorPage,
    OwnershipStub,
    NoIndex,
    Duplicate,
}

impl Unlisted {
    /// What such a page is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Disallowed => "disallowed page",
            Self::Listing => "numbered listing page",
            Self::ErrorPage => "error page",
            Self::OwnershipStub => "ownership stub",
            Self::NoIndex => "noindex page",
            Self::Duplicate => "non-canonical page",
        }
    }

    /// Whether a new link may still lead to such a page, or stand on it.
    pub fn takes_links(self) -> bool {
        self == Self::Listing
    }
}
