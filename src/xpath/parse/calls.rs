//! Function calls: finding the function, and completing its arguments.

use std::rc::Rc;

use super::{Parser, parse};
use crate::xpath::expr::{Cast, FunctionCall, Unary};
use crate::xpath::functions::{self};
use crate::xpath::{
    AtomicType, Callee, Error, Expr, Item, ItemType, Name, Result, Sequence, Signature, uris,
};

impl Parser<'_> {
    /// A name and its arguments. After `=>`, the first of those is known already.
    pub(super) fn call(&mut self, mut arguments: Vec<Expr>) -> Result<Expr> {
        let (offset, name) = (self.peek().offset, self.name(uris::FUNCTIONS)?);
        self.expect("(")?;
        if !self.eat(&[")"]) {
            arguments.push(self.single()?);
            while self.eat(&[","]) {
                arguments.push(self.single()?);
            }
            self.expect(")")?;
        }
        self.resolve(&name, arguments).map_err(|error| error.at_offset(offset))
    }

    fn resolve(&mut self, name: &Name, mut arguments: Vec<Expr>) -> Result<Expr> {
        let arity = arguments.len();
        match (name.uri(), name.local(), arity) {
            (uris::FUNCTIONS, "position", 0) => return Ok(Expr::Position),
            (uris::FUNCTIONS, "last", 0) => return Ok(Expr::Last),
            (uris::FUNCTIONS, constant @ ("true" | "false"), 0) => {
                return Ok(Expr::Constant((constant == "true").into()));
            }
            (uris::FUNCTIONS, "concat", 2..) => {
                return Ok(Expr::Concat(
                    arguments.into_iter().map(|argument| self.as_string(argument)).collect(),
                ));
            }
            (uris::SCHEMA, _, 1) => {
                let target = AtomicType::named(name).map_err(|error| error.recoded("XPST0017"))?;
                let cast = Cast { target, allows_empty: true, site: self.site.clone() };
                return Ok(Expr::unary(Unary::Cast(cast.into()), arguments.remove(0)));
            }
            _ => {}
        }
        if let Some(function) = self.scope.user_function(name, arity) {
            return Ok(Expr::UserCall { function, arguments, is_tail: false });
        }
        match functions::find(name).or_else(|| self.scope.function(name)) {
            Some((signature, callee)) if signature.takes(arity) => {
                self.complete(signature, callee, arguments)
            }
            _ if functions::is_out_of_scope(name) => {
                Err(Error::unsupported(format_args!("the function {name}()")))
            }
            _ => self.scope.unknown_function(name, arity),
        }
    }

    fn complete(&mut self, signature: Rc<Signature>, callee: Callee, mut given: Vec<Expr>) -> Result<Expr> {
        if given.len() > signature.parameters.len()
            && !matches!(given.pop(), Some(Expr::Constant(Sequence::One(Item::String(uri)))) if uri == uris::CODEPOINT_COLLATION)
        {
            return Err(Error::unsupported("a collation"));
        }
        let (mut given, mut arguments) = (given.into_iter(), Vec::new());
        for parameter in &signature.parameters {
            let wanted = &parameter.wanted;
            let argument = match (given.next(), &wanted.item) {
                (None, _) => parse(parameter.default.unwrap_or("()"), self.site, self.scope)?,
                (Some(argument), _) if wanted.takes_several() => argument,
                (Some(argument), ItemType::Atomic(AtomicType::String)) => self.as_string(argument),
                (Some(argument), ItemType::Atomic(AtomicType::Double | AtomicType::Numeric)) => {
                    self.as_number(argument)
                }
                (Some(argument), _) => self.as_item(argument),
            };
            arguments.push(match argument {
                Expr::Constant(value) => Expr::Constant(wanted.convert(value.clone()).unwrap_or(value)),
                other => other,
            });
        }
        Ok(Expr::Call(Box::new(FunctionCall { signature, callee, arguments, site: self.site.clone() })))
    }
}
