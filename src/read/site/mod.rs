//! Sites: a folder of HTML or Markdown, an edge list or a crawler's export.
//!
//! Each reader, `folder` or `edges`, makes a `draft` of every address that it meets. Then `finish`
//! decides which of them are pages, and `omissions` says what was left out.

mod addresses;
mod dialect;
mod draft;
mod edges;
mod finish;
mod folder;
mod home;
pub mod html;
mod http;
pub mod indexing;
mod lookup;
pub mod markdown;
mod omissions;
pub mod pages;
mod route;
mod settings;
mod sieve;
mod sniff;

pub use addresses::{HOW_TO_CRAWL, absolute, base_url, host_without_www};
pub use edges::from_table;
pub use folder::{folder_reads, from_folder};
pub use lookup::{MovedPages, find_page};

pub use settings::SiteSettings;
