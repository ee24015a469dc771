//! Pictures, as the insides of an SVG. Each label has a row or a card to itself, so none can
//! overlap another.

mod canvas;
mod fold;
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
pub use scene::{Layers, Scene, Sides, Terms};

use crate::named::Names;

/// The rules for the classes that pictures use.
pub const STYLE: &str = include_str!("../../../templates/picture.css");

pub fn draw(scene: &Scene<'_>, names: &Names) -> Canvas {
    match scene {
        Scene::Tree(sides) => tree::draw(sides, names),
        Scene::Site(site) => layers::draw(site, names),
    }
}
