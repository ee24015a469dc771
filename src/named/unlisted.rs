//! Pages that a search engine leaves out.

/// Why a page is not worth reaching.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Unlisted {
    ErrorPage,
    OwnershipStub,
    NoIndex,
    Duplicate,
}

/// The starts of the file names by which search engines check who owns a site. A key follows.
const STUBS: [&str; 6] = [
    "google",
    "yandex_",
    "baidu_verify_",
    "naver",
    "pinterest-",
    "bytedance_verify_",
];

impl Unlisted {
    /// The reason that the `name` of a page alone shows, if any.
    pub fn by_name(name: &str) -> Option<Self> {
        let file = name.rsplit('/').next()?;
        let stem = file.strip_suffix(".html").or(file.strip_suffix(".htm"));
        if stem == Some("404") || name == "404/index.html" {
            return Some(Self::ErrorPage);
        }
        let key = STUBS.iter().find_map(|start| stem?.strip_prefix(start))?;
        let key = key.strip_prefix("code-").unwrap_or(key);
        let is_key = key.len() >= 5
            && key.contains(|letter: char| letter.is_ascii_digit())
            && key.chars().all(|letter| letter.is_ascii_hexdigit());
        is_key.then_some(Self::OwnershipStub)
    }

    /// A phrase to follow "is".
    pub fn words(self) -> &'static str {
        match self {
            Self::ErrorPage => "an error page",
            Self::OwnershipStub => "a proof of ownership",
            Self::NoIndex => "marked noindex",
            Self::Duplicate => "a duplicate by its canonical address",
        }
    }
}
