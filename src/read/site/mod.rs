//! Sites: a folder of HTML, an edge list or a crawler's export.
//!
//! Each reader, `folder` or `edges`, makes a `draft` of every address that it meets. Then `finish`
//! decides which of them are pages, and `losses` says what was left out.

mod addresses;
mod directory;
mod draft;
mod edges;
mod finish;
mod folder;
mod home;
pub mod html;
mod http;
mod losses;
pub mod marks;
pub mod pages;
mod settings;
mod survey;

pub use addresses::base_url;
pub use directory::find_page;
pub use edges::from_table;
pub use folder::{folder_reads, from_folder};

pub use settings::SiteSettings;
