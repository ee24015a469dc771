//! Trees in brackets: Newick, alone or inside NEXUS.

mod lexer;
mod matrix;
mod newick;
mod nexus;
mod taxa;

pub use newick::trees as newick;
pub use nexus::trees as nexus;
