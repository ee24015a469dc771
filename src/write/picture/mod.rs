//! Pictures, as the insides of an SVG: a scene of nodes, or the plot of a curve.

mod canvas;
mod excerpt;
mod label;
mod look;
mod plot;
mod scene;
mod strokes;
mod tree;

pub use canvas::{Canvas, Symbol};
pub use excerpt::Excerpt;
pub use label::{escaped, text_width};
pub use look::{COLOURS, Look, Shape, Tone};
pub use plot::{plot, round_step};
pub use scene::{Guide, Layout, Scene, Strip};
pub use tree::draw;

/// The rules for the classes that pictures use.
pub const STYLE: &str = include_str!("../../../templates/picture.css");
