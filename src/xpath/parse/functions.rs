//! Functions as values, and the maps and arrays that are functions too.

use super::Parser;
use super::tokens::Class;
use crate::xpath::expr::{Closure, Unary};
use crate::xpath::{
    Binary, Expr, FunctionType, Item, Name, Result, Sequence, SequenceType, fail, is_ncname, uris,
};

/// No function is worth referring to with more.
const HIGHEST_ARITY: usize = 1 << 20;

impl Parser<'_> {
    /// `{…}`, which may be empty.
    fn enclosed(&mut self) -> Result<Expr> {
        self.expect("{")?;
        let inner = if self.peek().text == "}" { Expr::Constant(Sequence::Empty) } else { self.expr()? };
        self.expect("}").map(|()| inner)
    }

    pub(super) fn map_constructor(&mut self) -> Result<Expr> {
        self.eat(&["map", "{"]);
        let entry =
            |parser: &mut Self| Ok([parser.single()?, parser.expect(":").and_then(|()| parser.single())?]);
        self.list("}", entry).map(Expr::MapOf)
    }

    pub(super) fn array_constructor(&mut self) -> Result<Expr> {
        match self.take().text {
            "[" => self.list("]", Self::single).map(Expr::ArrayOf),
            _ => Ok(Expr::unary(Unary::ArrayOfItems, self.enclosed()?)),
        }
    }

    /// From the `?` on.
    pub(super) fn lookup(&mut self, holders: Expr) -> Result<Expr> {
        self.take();
        self.count_operator()?;
        let token = self.peek();
        let keys = match token.class {
            _ if self.eat(&["*"]) => return Ok(Expr::unary(Unary::AllValues, holders)),
            Class::Name if is_ncname(token.text) => Expr::Constant(self.take().text.into()),
            Class::Number if token.text.bytes().all(|byte| byte.is_ascii_digit()) => self.primary()?,
            _ if token.text == "(" => self.primary()?,
            _ => return Err(self.expected("a key")),
        };
        Ok(Expr::binary(Binary::Lookup, holders, keys))
    }

    fn optional_type(&mut self) -> Result<SequenceType> {
        if self.eat(&["as"]) { self.sequence_type() } else { Ok(SequenceType::ANY) }
    }

    pub(super) fn inline_function(&mut self) -> Result<Expr> {
        self.eat(&["function", "("]);
        let outer = self.variables.len();
        let parameters = self.list(")", |parser| {
            let name = parser.expect("$").and_then(|()| parser.name(""))?;
            if parser.variables[outer..].iter().any(|(earlier, _)| *earlier == name) {
                fail!("XQST0039", "there are two parameters ${name}");
            }
            parser.variables.push((name, parser.scope.new_slot()));
            parser.optional_type()
        })?;
        let signature = FunctionType { parameters, result: self.optional_type()? };
        let earlier_reads = self.slots_read.len();
        let body = self.enclosed()?;
        let slots = self.variables.drain(outer..).map(|(_, slot)| slot).collect();
        Ok(self.closure(None, signature, slots, body, earlier_reads))
    }

    /// `name#2`
    pub(super) fn function_reference(&mut self) -> Result<Expr> {
        let name = self.function_name()?;
        self.expect("#")?;
        let Expr::Constant(Sequence::One(Item::Integer(arity))) = self.primary()? else {
            return Err(self.expected("an arity"));
        };
        self.named_function(&name, (arity as usize).min(HIGHEST_ARITY))
    }

    /// An inline function that only calls the named one.
    pub(super) fn named_function(&mut self, name: &Name, arity: usize) -> Result<Expr> {
        let slots: Vec<usize> = (0..arity).map(|_| self.scope.new_slot()).collect();
        let earlier_reads = self.slots_read.len();
        let body = self.resolve(name, slots.iter().copied().map(Expr::Local).collect())?;
        let signature = match &body {
            Expr::Call(call) => FunctionType {
                parameters: call.signature.parameters[..arity]
                    .iter()
                    .map(|parameter| parameter.wanted.clone())
                    .collect(),
                result: call.signature.result.clone(),
            },
            Expr::UserCall { function, .. } => self
                .scope
                .user_signature(*function)
                .map_or_else(|| FunctionType::untyped(arity), |types| (*types).clone()),
            _ => FunctionType::untyped(arity),
        };
        let name = if name.uri() == uris::FUNCTIONS { name.with_prefix("fn") } else { name.clone() };
        Ok(self.closure(Some(name), signature, slots, body, earlier_reads))
    }

    /// It captures the slots that have been read since there were `earlier_reads`.
    fn closure(
        &mut self,
        name: Option<Name>,
        signature: FunctionType,
        parameters: Vec<usize>,
        body: Expr,
        earlier_reads: usize,
    ) -> Expr {
        let mut captured = self.slots_read.split_off(earlier_reads);
        captured.retain(|slot| !parameters.contains(slot));
        self.slots_read.extend(&captured);
        // The next free slot counts all that the body can use.
        let frame_size = self.scope.new_slot();
        Expr::Closure(
            Closure { name, signature: signature.into(), parameters, captured, frame_size, body }.into(),
        )
    }
}
