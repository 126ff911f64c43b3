//! Function calls: finding the function, and completing its arguments.

use std::rc::Rc;

use super::{Parser, parse};
use crate::xpath::expr::{Cast, FunctionCall, Unary};
use crate::xpath::functions;
use crate::xpath::{AtomicType, Callee, Error, Expr, ItemType, Name, Result, Signature, uris};

/// Before a bracket, these start something other than a call.
const RESERVED: &str = "array attribute comment document-node element empty-sequence function if item map namespace-node \
    node processing-instruction schema-attribute schema-element switch text typeswitch";

impl Parser<'_> {
    pub(super) fn function_name(&mut self) -> Result<Name> {
        if RESERVED.split(' ').any(|reserved| reserved == self.peek().text) {
            return Err(self.expected("the name of a function"));
        }
        self.name(uris::FUNCTIONS)
    }

    /// The `first` arguments, and then those in brackets. `None` is a `?`.
    pub(super) fn arguments(&mut self, first: Vec<Expr>) -> Result<Vec<Option<Expr>>> {
        self.expect("(")?;
        let argument = |parser: &mut Self| {
            let is_placeholder = matches!(parser.ahead(1).text, "," | ")") && parser.eat(&["?"]);
            (!is_placeholder).then(|| parser.single()).transpose()
        };
        Ok(first.into_iter().map(Some).chain(self.list(")", argument)?).collect())
    }

    pub(super) fn dynamic_call(&mut self, function: Expr, first: Vec<Expr>) -> Result<Expr> {
        self.impure_calls += 1;
        Ok(Expr::DynamicCall(function.into(), self.arguments(first)?))
    }

    /// A name and its arguments. After `=>`, the first of those is known already.
    pub(super) fn call(&mut self, first: Vec<Expr>) -> Result<Expr> {
        let (offset, name) = (self.peek().offset, self.function_name()?);
        let arguments = self.arguments(first)?;
        let call = if arguments.iter().all(Option::is_some) {
            self.resolve(&name, arguments.into_iter().flatten().collect())
        } else {
            self.named_function(&name, arguments.len())
                .map(|function| Expr::DynamicCall(function.into(), arguments))
        };
        call.map_err(|error| error.at_offset(offset))
    }

    pub(super) fn resolve(&mut self, name: &Name, mut arguments: Vec<Expr>) -> Result<Expr> {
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
                let cast = Cast {
                    allows_empty: true,
                    ..self.cast_to(name).map_err(|error| error.recoded("XPST0017"))?
                };
                return Ok(Expr::unary(Unary::Cast(cast.into()), arguments.remove(0)));
            }
            _ => {}
        }
        if let Some(function) = self.scope.user_function(name, arity) {
            self.impure_calls += 1;
            return Ok(Expr::UserCall { function, arguments, is_tail: false });
        }
        match functions::find(name).or_else(|| self.scope.function(name)) {
            Some((signature, callee)) if signature.takes(arity) => {
                let may_give_nodes = matches!(signature.result.item, ItemType::Node(_) | ItemType::Any);
                self.impure_calls += usize::from(may_give_nodes || !matches!(callee, Callee::Pure(_)));
                self.complete(signature, callee, arguments)
            }
            _ if functions::is_out_of_scope(name) => {
                Err(Error::unsupported(format_args!("the function {name}()")))
            }
            _ => self.scope.unknown_function(name, arity).map(|expr| self.note_read(expr)),
        }
    }

    /// Adds the defaults, and the conversions that XPath 1.0 makes. A constant is converted now.
    fn complete(&mut self, signature: Rc<Signature>, callee: Callee, given: Vec<Expr>) -> Result<Expr> {
        let (mut given, mut arguments) = (given.into_iter(), Vec::new());
        for parameter in &signature.parameters {
            let wanted = &parameter.wanted;
            let argument = match (given.next(), &wanted.item) {
                // Only a default may be empty where a value is required, so it is not converted.
                (None, _) if parameter.default == Some("()") => break,
                (None, _) => parse(parameter.default.unwrap_or_default(), self.site, self.scope)?,
                (Some(argument), ItemType::Any)
                    if ["count", "head", "subsequence"].contains(&signature.name) =>
                {
                    argument.taken_in_parts()
                }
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
