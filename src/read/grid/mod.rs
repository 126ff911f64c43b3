//! How cells are written, and the grids that they make.

pub mod draft;
pub mod split;
pub mod symbols;
