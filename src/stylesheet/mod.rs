//! Users' stylesheets, joined to the solver and to files.
//!
//! A [`Stylesheet`] does what Saxon does with a source. [`Xslt`] applies one to gridpress's own XML result.

mod apply;
mod catalog;
mod collection;
mod digest;
mod disk;
mod errors;
mod functions;
mod host;
mod native;
mod options;
mod original;
mod result;
mod source;
mod trace;
mod transform;
mod xinclude;

pub use apply::{Links, Xslt};
pub use host::{XmlFile, locate};
pub use native::Solving;
pub use options::{Parameter, XsltOptions};
pub use result::{Content, ResultDocument};
pub use source::{associated_stylesheets, importing};
pub use transform::Stylesheet;

#[cfg(test)]
mod tests;
