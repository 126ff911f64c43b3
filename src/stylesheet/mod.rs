//! Users' stylesheets, joined to the solver and to files.
//!
//! [`Transformer`] does what Saxon does with a stylesheet and a source. [`Xslt`] applies a stylesheet
//! to gridpress's own XML result.

mod apply;
mod digest;
mod functions;
mod host;
mod native;
mod original;
mod prefixes;
mod source;
mod trace;
mod transformer;
mod tree;

pub use apply::{Applier, Links, Made, Xslt};
pub use host::Remark;
pub use native::Solving;
pub use original::Content;
pub use source::associated_stylesheet;
pub use transformer::{Document, Input, Parameter, Request, Transformer};
pub use tree::Strip;

#[cfg(test)]
mod tests;
