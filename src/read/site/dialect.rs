//! The two kinds of folder, and what a link may leave out of a file's name in each.

pub struct Dialect {
    /// What a summary calls such a folder.
    pub format: &'static str,
    /// In the order in which they are tried.
    pub extensions: &'static [&'static str],
    /// The files that stand for their folder, likewise.
    pub indexes: &'static [&'static str],
}

pub static HTML: Dialect = Dialect {
    format: "a folder of HTML",
    extensions: &[".html", ".htm"],
    indexes: &[
        "index.html",
        "index.htm",
        "index.xhtml",
        "index.shtml",
        "index.php",
        "index.asp",
        "index.aspx",
        "index.jsp",
        "default.html",
        "default.htm",
        "default.asp",
        "default.aspx",
        "Default.htm",
        "Default.aspx",
    ],
};

pub static NOTES: Dialect = Dialect {
    format: "a folder of Markdown",
    extensions: &[".md", ".markdown", ".mdx"],
    indexes: &[
        "README.md",
        "readme.md",
        "Readme.md",
        "index.md",
        "index.mdx",
        "_index.md",
    ],
};

impl Dialect {
    /// The folder, with its last slash, if the `path` is that of its index.
    pub fn folder_of<'a>(&self, path: &'a str) -> Option<&'a str> {
        let name = path.rsplit('/').next()?;
        self.indexes
            .contains(&name)
            .then(|| &path[..path.len() - name.len()])
    }

    /// The `path` without its extension, in any case, if that is one of these.
    pub fn stem<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (stem, own) = path.split_at(path.rfind('.')?);
        let mut extensions = self.extensions.iter();
        extensions
            .any(|extension| extension.eq_ignore_ascii_case(own))
            .then_some(stem)
    }
}

/// The path of a page without what a host would add to find its file.
pub fn short_path(path: &str) -> &str {
    HTML.folder_of(path).or(HTML.stem(path)).unwrap_or(path)
}
