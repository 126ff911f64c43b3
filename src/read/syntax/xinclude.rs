//! XInclude: finds the references, and opens the local files that they name if it may.

use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use super::markup::Markup;
use crate::model::{Diagnostic, Hint, Message, Problem};
use crate::read::fault::{Fault, Result};
use crate::read::limits;
use crate::read::options::{IncludedFiles, ReadOptions};
use crate::uri;

const NAMESPACES: [&str; 2] = ["http://www.w3.org/2001/XInclude", "http://www.w3.org/2003/XInclude"];
/// What each file counts as at least, so that empty ones cannot be included without end.
const LEAST_COST: u64 = 4 << 10;

/// An element named `include`, as far as its attributes have come.
#[derive(Default)]
pub struct Reference {
    /// The attribute that would bind its prefix.
    binding: String,
    offset: u64,
    href: String,
    is_text: bool,
    has_pointer: bool,
}

pub enum Included {
    Xml(Markup<'static>),
    Text(Markup<'static>),
}

#[derive(Default)]
pub struct Includes {
    /// The input and the files that are being included, outermost first. None in a container.
    files: Vec<PathBuf>,
    follows: bool,
    /// The attributes that have bound a prefix to XInclude.
    bindings: Vec<String>,
    pub reference: Option<Reference>,
    cost: u64,
    /// With those that are not followed, since they are part of the document too.
    named: IncludedFiles,
    pub warnings: Vec<Fault>,
}

impl Includes {
    pub fn new(options: &ReadOptions) -> Self {
        let files = vec![options.file.as_deref().unwrap_or(Path::new("-")).to_owned()];
        Self { files, follows: options.xinclude, named: options.included.clone(), ..Self::default() }
    }

    pub fn open(&mut self, name: &str, offset: u64) {
        if let Some(prefix) =
            name.strip_suffix("include").filter(|prefix| prefix.is_empty() || prefix.ends_with(':'))
        {
            let binding = format!("xmlns:{prefix}").trim_end_matches(':').to_owned();
            self.reference = Some(Reference { binding, offset, ..Reference::default() });
        }
    }

    pub fn attribute(&mut self, name: &str, value: &str) {
        if NAMESPACES.contains(&value) && !self.bindings.iter().any(|known| known == name) {
            self.bindings.push(name.to_owned());
        }
        match (&mut self.reference, name) {
            (Some(reference), "href") => value.clone_into(&mut reference.href),
            (Some(reference), "parse") => reference.is_text = value == "text",
            (Some(reference), "xpointer") => reference.has_pointer = true,
            _ => {}
        }
    }

    /// The file for a reference whose attributes are complete, with its offset. [`leave`](Self::leave) must follow.
    pub fn enter(&mut self) -> Result<Option<(Included, u64)>> {
        let Some(reference) =
            self.reference.take().filter(|reference| self.bindings.contains(&reference.binding))
        else {
            return Ok(None);
        };
        let Reference { href, offset, .. } = &reference;
        let (path, bytes) = match self.read(&reference) {
            Ok(file) => file,
            Err(Message { cause, hint }) => {
                let message = Message { cause: format!("{href} is not included{cause}"), hint };
                self.warnings.push(*Fault::new(Problem::NotIncluded, *offset, message));
                return Ok(None);
            }
        };
        self.cost += LEAST_COST.max(bytes.len() as u64);
        if self.files.iter().any(|outer| outer.canonicalize().is_ok_and(|outer| outer == path)) {
            return Err(Fault::malformed(*offset, format!("{href} includes itself")));
        } else if self.cost > limits::UNPACKED_ALLOWANCE || self.files.len() > limits::ENTITY_NESTING {
            let (mebibytes, depth) = (limits::UNPACKED_ALLOWANCE >> 20, limits::ENTITY_NESTING);
            return Err(Fault::new(
                Problem::Limit,
                *offset,
                format!("included files pass the limit of {mebibytes} MiB or {depth} levels"),
            ));
        }
        self.files.push(path);
        let markup =
            Markup::decode(&bytes).map_err(|error| self.fault_in_file(&error, *offset))?.into_owned();
        Ok(Some((if reference.is_text { Included::Text(markup) } else { Included::Xml(markup) }, *offset)))
    }

    pub fn leave(&mut self) {
        self.files.pop();
    }

    /// An error in the innermost file, as one at its reference.
    pub fn fault_in_file(&self, error: &Diagnostic, offset: u64) -> Box<Fault> {
        let name = self.files.last().and_then(|path| path.file_name()).unwrap_or_default().display();
        let place = error.location().map(|location| format!(":{location}")).unwrap_or_default();
        let problem = if error.problem() == Problem::NoPuzzle { Problem::Encoding } else { error.problem() };
        Fault::new(problem, offset, format!("in {name}{place}: {}", error.message()))
    }

    /// The error is the end of a sentence that says why not.
    fn read(&self, reference: &Reference) -> std::result::Result<(PathBuf, Vec<u8>), Message> {
        let outer = self.files.last().ok_or_else(|| Hint::FollowIncludes.after(""))?;
        let base = uri::of_file(&std::path::absolute(outer).unwrap_or_default());
        let path = uri::to_file(&uri::resolve(&reference.href, &base));
        self.named.lock().unwrap_or_else(PoisonError::into_inner).extend(path.clone());
        if !self.follows {
            return Err(Hint::FollowIncludes.after(""));
        } else if reference.has_pointer {
            return Err(", since xpointer is not supported".into());
        }
        let path = path.ok_or(", since nothing is fetched from a URL")?;
        let path = path.canonicalize().map_err(|error| format!(": {error}"))?;
        let is_small_file =
            path.metadata().is_ok_and(|file| file.is_file() && file.len() <= limits::UNPACKED_ALLOWANCE);
        is_small_file.then_some(()).ok_or(", since it is no plain file, or too large")?;
        let bytes = std::fs::read(&path).map_err(|error| format!(": {error}"))?;
        Ok((path, bytes))
    }
}
