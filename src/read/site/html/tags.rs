//! The tags of a page, without its text, comments and scripts.
//!
//! What runs for each tag is always inlined, so that a page is scanned in one loop without calls.

use memchr::{memchr, memchr_iter, memmem};

/// Elements whose content is text, whatever it looks like. No script is run, so `noscript` is not
/// among them.
const RAW_TEXT: [&[u8]; 8] = [
    b"script",
    b"style",
    b"title",
    b"textarea",
    b"iframe",
    b"noframes",
    b"noembed",
    b"xmp",
];

pub struct Tag<'a> {
    name: &'a [u8],
    pub is_end: bool,
    /// Whether it ends in `/>`.
    closes_itself: bool,
    pub href: Option<&'a [u8]>,
    /// The page from the end of the name on. Few tags need more than `href`, so those are read
    /// again in place of keeping the attributes of all.
    after_name: &'a [u8],
}

impl<'a> Tag<'a> {
    /// The value of an attribute as it is written. Of one that is repeated, the first counts.
    pub fn attribute(&self, name: &[u8]) -> Option<&'a [u8]> {
        let mut found = None;
        Tags::new(self.after_name).read_attributes(|key, value| {
            if key.eq_ignore_ascii_case(name) {
                found = found.or(Some(value));
            }
        });
        found
    }

    /// Whether the `word` is one of those in an attribute, between spaces or commas.
    pub fn has_word(&self, name: &[u8], word: &[u8]) -> bool {
        let value = self.attribute(name).unwrap_or_default();
        value
            .split(|&byte| byte == b',' || byte.is_ascii_whitespace())
            .any(|written| written.eq_ignore_ascii_case(word))
    }

    #[inline(always)]
    pub fn is(&self, name: &[u8]) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    #[inline(always)]
    fn opens_raw_text(&self) -> bool {
        // A browser would take the rest of the page for text after `<script/>` or `<title/>`, so
        // these must be XHTML or SVG, where they are empty.
        let opens = !self.is_end && !self.closes_itself;
        // The commonest tags are too short to need the search.
        opens && self.name.len() > 2 && RAW_TEXT.into_iter().any(|name| self.is(name))
    }
}

/// The tags of a page, in order. One that the page ends in the middle of is left out.
pub struct Tags<'a> {
    rest: &'a [u8],
}

impl<'a> Iterator for Tags<'a> {
    type Item = Tag<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Tag<'a>> {
        let is_end = self.skip_to_name()?;
        let tag = self.read_tag(is_end)?;
        if tag.opens_raw_text() {
            self.rest = after_raw_text(self.rest, tag.name);
        }
        Some(tag)
    }
}

impl<'a> Tags<'a> {
    pub fn new(html: &'a [u8]) -> Self {
        Self { rest: html }
    }

    /// Moves to the name of the next tag, and says whether that is an end tag.
    #[inline(always)]
    fn skip_to_name(&mut self) -> Option<bool> {
        loop {
            // One tag often follows another at once, and then a search costs more than it saves.
            let open = if self.rest.starts_with(b"<") {
                0
            } else {
                memchr(b'<', self.rest)?
            };
            self.rest = &self.rest[open + 1..];
            match self.rest {
                [b'/', letter, ..] if letter.is_ascii_alphabetic() => {
                    self.rest = &self.rest[1..];
                    return Some(true);
                }
                [letter, ..] if letter.is_ascii_alphabetic() => return Some(false),
                _ => self.rest = after_comment(self.rest),
            }
        }
    }

    /// Reads from a tag's name to its `>`.
    #[inline(always)]
    fn read_tag(&mut self, is_end: bool) -> Option<Tag<'a>> {
        let name = self.take_until(0, ends_name);
        let after_name = self.rest;
        let mut href = None;
        let closes_itself = self.read_attributes(|key, value| {
            if key.eq_ignore_ascii_case(b"href") || key == b"xlink:href" {
                href = href.or(Some(value));
            }
        })?;
        Some(Tag {
            name,
            is_end,
            closes_itself,
            href,
            after_name,
        })
    }

    /// Passes each key and value up to the tag's `>` to `take`, and says whether that is a `/>`.
    #[inline(always)]
    fn read_attributes(&mut self, mut take: impl FnMut(&[u8], &'a [u8])) -> Option<bool> {
        loop {
            match self.rest {
                [] => return None,
                [b'>', after @ ..] => {
                    self.rest = after;
                    return Some(false);
                }
                [b'/', b'>', after @ ..] => {
                    self.rest = after;
                    return Some(true);
                }
                [byte, after @ ..] if ends_name(*byte) => self.rest = after,
                _ => {
                    // The first byte belongs to the key even if it is `=`.
                    let key = self.take_until(1, |byte| byte == b'=' || ends_name(byte));
                    take(key, self.read_value()?);
                }
            }
        }
    }

    /// Reads the value after an attribute's key, which is empty if no `=` follows.
    #[inline(always)]
    fn read_value(&mut self) -> Option<&'a [u8]> {
        let Some(after_sign) = self.rest.trim_ascii_start().strip_prefix(b"=") else {
            return Some(&[]);
        };
        self.rest = after_sign.trim_ascii_start();
        if let [quote @ (b'"' | b'\''), quoted @ ..] = self.rest {
            let length = memchr(*quote, quoted)?;
            self.rest = &quoted[length + 1..];
            return Some(&quoted[..length]);
        }
        Some(self.take_until(0, |byte| byte == b'>' || byte.is_ascii_whitespace()))
    }

    /// Takes `least` bytes, and then all before the first that `is_end`.
    #[inline(always)]
    fn take_until(&mut self, least: usize, is_end: impl Fn(u8) -> bool) -> &'a [u8] {
        let more = self.rest[least..].iter().position(|&byte| is_end(byte));
        let length = more.map_or(self.rest.len(), |more| least + more);
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}

#[inline(always)]
fn ends_name(byte: u8) -> bool {
    byte == b'>' || byte == b'/' || byte.is_ascii_whitespace()
}

/// Skips a comment or a declaration, given what follows a `<` that opens no tag.
fn after_comment(rest: &[u8]) -> &[u8] {
    let mut ends = memchr_iter(b'>', rest);
    let end = match rest {
        // The dashes that open a comment may also close it, as in `<!-->`, but not with a `!`.
        [b'!', b'-', b'-', ..] => {
            ends.find(|&end| rest[..end].ends_with(b"--") || rest[3..end].ends_with(b"--!"))
        }
        [b'!' | b'?' | b'/', ..] => ends.next(),
        // The `<` was text.
        _ => return rest,
    };
    end.map_or(&[], |end| &rest[end + 1..])
}

/// Skips to the end tag of the element called `name`. Within `<!--` in a script, `<script>` hides
/// the next one.
fn after_raw_text<'a>(rest: &'a [u8], name: &[u8]) -> &'a [u8] {
    let is_script = name.eq_ignore_ascii_case(b"script");
    let mut comment_end = 0;
    let mut is_end_hidden = false;
    for open in memchr_iter(b'<', rest) {
        let tag = &rest[open + 1..];
        let in_comment = open < comment_end;
        let is_end_tag = tag
            .strip_prefix(b"/")
            .is_some_and(|tag| starts_with_name(tag, name));
        if is_end_tag {
            if !(in_comment && is_end_hidden) {
                return &rest[open..];
            }
            is_end_hidden = false;
        } else if in_comment {
            is_end_hidden |= starts_with_name(tag, name);
        } else if is_script && tag.starts_with(b"!--") {
            comment_end = memmem::find(tag, b"-->").map_or(rest.len(), |end| open + end + 1);
            is_end_hidden = false;
        }
    }
    &[]
}

fn starts_with_name(tag: &[u8], name: &[u8]) -> bool {
    tag.len() > name.len()
        && tag[..name.len()].eq_ignore_ascii_case(name)
        && ends_name(tag[name.len()])
}
