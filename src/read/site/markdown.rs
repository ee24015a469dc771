//! Finds the links in Markdown.

use super::html;
use pulldown_cmark::{CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};

/// Obsidian hides what stands between two of these.
const COMMENT: &str = "%%";

pub enum NoteLink<'a> {
    /// Of an inline, a reference or a raw HTML link.
    Address(CowStr<'a>),
    /// All that stands between `[[` and `]]`.
    Wiki(&'a str),
    /// The same after a `!`. It may be another note, or a picture.
    Embed(&'a str),
    /// A wiki link in the front matter.
    Property(&'a str),
}

/// The links of a `note` outside code and comments, as a visitor or one that `is_robot` sees them.
pub fn scan(note: &str, is_robot: bool) -> Vec<NoteLink<'_>> {
    let options = Options::ENABLE_WIKILINKS
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_MATH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let has_comments = note.contains(COMMENT);
    let mut links = Vec::new();
    let mut markup = String::new();
    // How many links came before the comment that is open.
    let mut before_comment = None;
    let mut is_in_code = false;
    for (event, range) in Parser::new_ext(note, options).into_offset_iter() {
        let inside = || {
            note[range.clone()]
                .trim_start_matches(['!', '['])
                .trim_end_matches(']')
        };
        match event {
            Event::Start(Tag::Link {
                link_type,
                dest_url,
                ..
            }) => match link_type {
                LinkType::WikiLink { .. } => links.push(NoteLink::Wiki(inside())),
                LinkType::Email => {}
                _ => links.push(NoteLink::Address(dest_url)),
            },
            Event::Start(Tag::Image {
                link_type: LinkType::WikiLink { .. },
                ..
            }) => {
                links.push(NoteLink::Embed(inside()));
            }
            // A block of HTML comes a line at a time.
            Event::Html(line) => markup += &line,
            Event::End(TagEnd::HtmlBlock) => {
                add_raw(&std::mem::take(&mut markup), is_robot, &mut links)
            }
            Event::InlineHtml(tag) => add_raw(&tag, is_robot, &mut links),
            Event::Start(Tag::MetadataBlock(_)) => {
                let opened = note[range].split("[[").skip(1);
                let closed = opened.filter_map(|rest| rest.split_once("]]"));
                links.extend(closed.map(|(inside, _)| NoteLink::Property(inside)));
            }
            Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
            Event::End(TagEnd::CodeBlock) => is_in_code = false,
            Event::Text(text) if has_comments && !is_in_code => {
                for _ in text.matches(COMMENT) {
                    match before_comment.take() {
                        Some(length) => links.truncate(length),
                        None => before_comment = Some(links.len()),
                    }
                }
            }
            _ => {}
        }
    }
    links
}

fn add_raw(markup: &str, is_robot: bool, links: &mut Vec<NoteLink<'_>>) {
    for link in html::scan(markup.as_bytes(), is_robot).links {
        links.push(NoteLink::Address(html::text(link).into_owned().into()));
    }
}
