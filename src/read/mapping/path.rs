//! One XPath of a mapping, with no variables and only the standard functions.

use std::rc::Rc;

use crate::xpath::functions;
use crate::xpath::{
    self, Call, Callee, Environment, Error, Expr, Focus, Name, Namespaces, Result, Scope, Sequence,
    Signature, Site, Stack, is_ncname, uris,
};

pub struct Path {
    expr: Expr,
    /// How many variables it has of its own, as in `for $row in …`.
    slots: usize,
}

/// The namespace that a prefix stands for, in a path and in a document alike: names match as written.
pub fn namespace_for(prefix: &str) -> &str {
    match prefix {
        "xml" => uris::XML,
        "xs" => uris::SCHEMA,
        "fn" => uris::FUNCTIONS,
        "math" => uris::MATH,
        other => other,
    }
}

impl Path {
    pub fn parse(text: &str) -> Result<Self> {
        let words = text.split_inclusive(|symbol: char| !symbol.is_alphanumeric() && !"-_.".contains(symbol));
        let prefixes = words.filter_map(|word| word.strip_suffix(':')).filter(|prefix| is_ncname(prefix));
        let namespaces =
            prefixes.fold(Namespaces::default(), |known, prefix| known.with(prefix, namespace_for(prefix)));
        let mut slots = Slots(0);
        let expr = xpath::parse(text, &Rc::new(Site { namespaces, ..Site::default() }), &mut slots)?;
        Ok(Self { expr, slots: slots.0 })
    }

    pub fn evaluate(&self, focus: Focus<'_>) -> Result<Sequence> {
        let mut frame = Frame(Stack::default());
        frame.0.enter(0, self.slots);
        self.expr.evaluate(&mut frame, focus)
    }
}

struct Slots(usize);

impl Scope for Slots {
    fn new_slot(&mut self) -> usize {
        self.0 += 1;
        self.0 - 1
    }

    fn variable(&mut self, _: &Name) -> Option<Expr> {
        None
    }

    fn user_function(&mut self, _: &Name, _: usize) -> Option<usize> {
        None
    }

    fn function(&mut self, name: &Name) -> Option<(Rc<Signature>, Callee)> {
        functions::find(name)
    }
}

/// [`Slots`] lets no expression ask for more than its own variables.
struct Frame(Stack);

impl Environment for Frame {
    fn stack(&mut self) -> &mut Stack {
        &mut self.0
    }

    fn evaluate(&mut self, expr: &Expr, focus: Focus<'_>) -> Result<Sequence> {
        expr.evaluate(self, focus)
    }

    fn global(&mut self, _: usize) -> Result<Sequence> {
        Err(Error::unsupported("a global variable"))
    }

    fn call_user(&mut self, _: usize, _: bool) -> Result<Sequence> {
        Err(Error::unsupported("a function of one's own"))
    }

    fn call_hosted(&mut self, _: usize, _: &Call<'_>) -> Result<Sequence> {
        Err(Error::unsupported("a function of XSLT"))
    }
}
