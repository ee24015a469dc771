//! Pictures, as the insides of an SVG. Each label has a row or a card to itself, so none can
//! overlap another.

mod arrange;
mod canvas;
mod fold;
mod hidden;
mod label;
mod lanes;
mod layers;
mod palette;
mod plot;
mod scene;
mod tree;

pub use canvas::Canvas;
pub use label::{escaped, text_width};
pub use plot::plot;
pub use scene::{Scene, SiteScene, Terms, TreeScene};

use crate::named::Names;

/// The rules for the classes that pictures use.
pub const STYLE: &str = include_str!("../../../templates/picture.css");

/// What a picture is laid out for.
#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    Wide,
    /// A phone's.
    Narrow,
}

impl Screen {
    fn pick<T>(self, wide: T, narrow: T) -> T {
        match self {
            Self::Wide => wide,
            Self::Narrow => narrow,
        }
    }
}

/// Draws a `scene`, whose folded groups each list at `most` so many of the things that they hide.
pub fn draw(scene: &Scene<'_>, names: &Names, screen: Screen, most: usize) -> Canvas {
    match scene {
        Scene::Tree(sides) => tree::draw(sides, names, screen, most),
        Scene::Site(site) => layers::draw(site, names, screen, most),
    }
}
