//! From text to an [`Expr`], by recursive descent. This file has the outermost forms and the primaries.

mod calls;
mod functions;
mod operators;
mod steps;
mod tokens;
mod types;

use std::rc::Rc;

pub use tokens::canonical;

use super::{
    AtomicType, Binary, Callee, Error, Expr, FunctionType, Item, Name, Result, Sequence, SequenceType,
    Signature, Site, limits, uris,
};
use tokens::{Class, Token, tokens};

/// The variables and further functions that an expression may use.
pub trait Scope {
    /// A slot in the current frame that nothing else has.
    fn new_slot(&mut self) -> usize;

    fn variable(&mut self, name: &Name) -> Option<Expr>;

    /// The number of a function that the user wrote.
    fn user_function(&mut self, name: &Name, arity: usize) -> Option<usize>;

    /// The types that such a function declares.
    fn user_signature(&self, _function: usize) -> Option<Rc<FunctionType>> {
        None
    }

    /// A function that is built in, but not into XPath itself.
    fn function(&mut self, name: &Name) -> Option<(Rc<Signature>, Callee)>;

    /// What stands for a call of a function that nobody has.
    fn unknown_function(&mut self, name: &Name, arity: usize) -> Result<Expr> {
        Err(no_such_function(name, arity))
    }
}

pub fn no_such_function(name: &Name, arity: usize) -> Error {
    Error::new(
        "XPST0017",
        format_args!(
            "there is no function {name}() with {arity} argument{}",
            if arity == 1 { "" } else { "s" }
        ),
    )
}

pub fn parse(text: &str, site: &Rc<Site>, scope: &mut dyn Scope) -> Result<Expr> {
    Parser::new(text, 0, site, scope)?.whole(Parser::expr)
}

/// Parses what follows a `{` at `start`, and returns where its `}` ends. Nothing in braces is `()`.
pub fn parse_enclosed(
    text: &str,
    start: usize,
    site: &Rc<Site>,
    scope: &mut dyn Scope,
) -> Result<(Expr, usize)> {
    let mut parser = Parser::new(text, start + 1, site, scope)?;
    let expr =
        if parser.peek().class == Class::End { Ok(Expr::Constant(Sequence::Empty)) } else { parser.expr() };
    let end = parser.peek();
    match expr.map_err(|error| error.at_offset(end.offset))? {
        _ if end.class != Class::End => Err(parser.expected("}")),
        _ if end.offset == text.len() => Err(unclosed_brace(start)),
        expr => Ok((expr, end.offset + 1)),
    }
}

/// Where the `}` is that closes a `{` at `start`.
pub fn end_of_enclosed(text: &str, start: usize) -> Result<usize> {
    let end = tokens(text, start + 1)?.last().map(|end| end.offset).filter(|&end| end < text.len());
    end.ok_or_else(|| unclosed_brace(start))
}

fn unclosed_brace(offset: usize) -> Error {
    Error::new("XTSE0350", "a { is not closed").at_offset(offset)
}

pub fn parse_type(text: &str, site: &Rc<Site>) -> Result<SequenceType> {
    Parser::new(text, 0, site, &mut Nothing)?.whole(Parser::sequence_type)
}

/// A type in a table of this library, which needs no `xs:`.
pub fn parse_built_in_type(text: &str) -> Result<SequenceType> {
    parse_type(text, &Site { default_uri: uris::SCHEMA.into(), ..Site::default() }.into())
}

/// The scope of a text that can hold no variable or call.
struct Nothing;

impl Scope for Nothing {
    fn new_slot(&mut self) -> usize {
        0
    }

    fn variable(&mut self, _: &Name) -> Option<Expr> {
        None
    }

    fn user_function(&mut self, _: &Name, _: usize) -> Option<usize> {
        None
    }

    fn function(&mut self, _: &Name) -> Option<(Rc<Signature>, Callee)> {
        None
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    site: &'a Rc<Site>,
    scope: &'a mut dyn Scope,
    /// The variables of `for`, `let`, `some` and `every` that are in scope, innermost last.
    variables: Vec<(Name, usize)>,
    /// The slots of the variables that have been read, for an inline function to capture.
    slots_read: Vec<usize>,
    /// The calls so far that may make nodes, write messages, or read more than their arguments.
    impure_calls: usize,
    depth: usize,
    operators: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, start: usize, site: &'a Rc<Site>, scope: &'a mut dyn Scope) -> Result<Self> {
        Ok(Self {
            text,
            tokens: tokens(text, start)?,
            next: 0,
            site,
            scope,
            variables: Vec::new(),
            slots_read: Vec::new(),
            impure_calls: 0,
            depth: 0,
            operators: 0,
        })
    }

    fn whole<T>(&mut self, part: fn(&mut Self) -> Result<T>) -> Result<T> {
        let parsed =
            part(self).map_err(|error| error.at_offset(self.tokens[self.next.saturating_sub(1)].offset))?;
        if self.peek().offset < self.text.len() {
            Err(self.expected("an operator or the end"))
        } else {
            Ok(parsed)
        }
    }

    fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    fn ahead(&self, distance: usize) -> Token<'a> {
        self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.class != Class::End);
        token
    }

    /// Takes some symbols or keywords if they come next.
    fn eat(&mut self, texts: &[&str]) -> bool {
        let are_next = texts.iter().enumerate().all(|(distance, &text)| self.ahead(distance).text == text);
        self.next += if are_next { texts.len() } else { 0 };
        are_next
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(&[text]) { Ok(()) } else { Err(self.expected(text)) }
    }

    fn expected(&self, what: &str) -> Error {
        let Token { class, text, offset } = self.peek();
        let found =
            if class != Class::End { text } else { self.text.get(offset..=offset).unwrap_or("the end") };
        Error::new("XPST0003", format_args!("expected {what}, found {found}")).at_offset(offset)
    }

    fn name(&mut self, default_uri: &str) -> Result<Name> {
        if self.peek().class != Class::Name || self.peek().text.ends_with('*') {
            return Err(self.expected("a name"));
        }
        self.site.namespaces.resolve(self.take().text, default_uri).map_err(|error| error.recoded("XPST0081"))
    }

    /// Each operator nests the tree one deeper, and all that walks it recurses.
    fn count_operator(&mut self) -> Result<()> {
        self.operators += 1;
        if self.operators > limits::OPERATORS || self.depth > limits::NESTING {
            let (operators, levels) = (limits::OPERATORS, limits::NESTING);
            return Err(Error::plain(format_args!(
                "an expression passes the limit of {operators} operators or {levels} levels"
            )));
        }
        Ok(())
    }

    fn expr(&mut self) -> Result<Expr> {
        let mut parts = vec![self.single()?];
        while self.eat(&[","]) {
            parts.push(self.single()?);
        }
        let constant =
            |part: &'_ Expr| if let Expr::Constant(value) = part { Some(value.clone()) } else { None };
        Ok(match parts.iter().map(constant).collect::<Option<Vec<_>>>() {
            _ if parts.len() == 1 => parts.remove(0),
            Some(values) => Expr::Constant(values.iter().flat_map(|value| value.iter().cloned()).collect()),
            None => Expr::List(parts),
        })
    }

    /// An expression without a comma.
    fn single(&mut self) -> Result<Expr> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            self.count_operator()?;
        }
        let expr = match (self.peek().text, self.ahead(1).text) {
            // A board is a long list of these.
            (_, "," | ")") if matches!(self.peek().class, Class::Number | Class::Literal) => self.primary(),
            ("for", "$") => self.bindings(Binary::For, "in", "return"),
            ("let", "$") => self.bindings(Binary::Let, ":=", "return"),
            ("some", "$") => self.bindings(Binary::Some, "in", "satisfies"),
            ("every", "$") => self.bindings(Binary::Every, "in", "satisfies"),
            ("if", "(") => self.conditional(),
            _ => self.operators_above(None),
        };
        self.depth -= 1;
        expr
    }

    /// From the keyword or a comma on: `$a in x, $b in y return z`.
    fn bindings(&mut self, operator: fn(u32) -> Binary, binder: &str, closer: &str) -> Result<Expr> {
        self.take();
        self.count_operator()?;
        self.expect("$")?;
        let name = self.name("")?;
        self.expect(binder)?;
        let value = self.single()?;
        let slot = self.scope.new_slot();
        self.variables.push((name, slot));
        let body = match self.peek().text {
            "," => self.bindings(operator, binder, closer)?,
            _ => self.expect(closer).and_then(|()| self.single())?,
        };
        self.variables.pop();
        self.slots_read.retain(|&read| read != slot);
        Ok(Expr::binary(operator(slot as u32), value, body))
    }

    fn conditional(&mut self) -> Result<Expr> {
        self.eat(&["if", "("]);
        let condition = self.expr()?;
        self.expect(")").and_then(|()| self.expect("then"))?;
        let then = self.single()?;
        self.expect("else")?;
        // A long chain of `else if` is not nested to its author.
        self.count_operator()?;
        let otherwise = if (self.peek().text, self.ahead(1).text) == ("if", "(") {
            self.conditional()
        } else {
            self.single()
        };
        Ok(Expr::If(Box::new([condition, then, otherwise?])))
    }

    fn primary(&mut self) -> Result<Expr> {
        let token = self.peek();
        match (token.class, token.text, self.ahead(1).text) {
            (Class::Literal, ..) => Ok(Expr::Constant(self.take().unquoted().into())),
            (Class::Number, text, _) => {
                let kind = match text.rfind(['e', 'E', '.']).map(|at| &text[at..=at]) {
                    None => AtomicType::Integer,
                    Some(".") => AtomicType::Decimal,
                    Some(_) => AtomicType::Double,
                };
                Ok(Expr::Constant(Item::from(self.take().text).cast(kind)?.into()))
            }
            (_, "$", _) => self.variable(),
            (_, ".", _) if self.eat(&["."]) => Ok(Expr::ContextItem),
            (_, "(", ")") if self.eat(&["(", ")"]) => Ok(Expr::Constant(Sequence::Empty)),
            (_, "(", _) if self.eat(&["("]) => self.expr().and_then(|inner| self.expect(")").map(|()| inner)),
            (_, "map", "{") => self.map_constructor(),
            (_, "array", "{") | (_, "[", _) => self.array_constructor(),
            (_, "function", "(") => self.inline_function(),
            (_, "?", _) => self.lookup(Expr::ContextItem),
            (Class::Name, _, "#") => self.function_reference(),
            (Class::Name, _, "(") => self.call(Vec::new()),
            _ => Err(self.expected("an expression")),
        }
    }

    fn variable(&mut self) -> Result<Expr> {
        let (offset, name) = (self.take().offset, self.name("")?);
        let local =
            self.variables.iter().rev().find(|(known, _)| *known == name).map(|&(_, slot)| Expr::Local(slot));
        let undeclared =
            || Error::new("XPST0008", format_args!("the variable ${name} is not declared")).at_offset(offset);
        let variable = local.or_else(|| self.scope.variable(&name)).ok_or_else(undeclared)?;
        Ok(self.note_read(variable))
    }

    fn note_read(&mut self, expr: Expr) -> Expr {
        if let Expr::Local(slot) = expr {
            self.slots_read.push(slot);
        }
        expr
    }

    /// Parts with commas between them, up to a closing bracket.
    fn list<T>(&mut self, closer: &str, mut part: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut parts = Vec::new();
        while !self.eat(&[closer]) {
            if !parts.is_empty() && !self.eat(&[","]) {
                return Err(self.expected(closer));
            }
            parts.push(part(self)?);
        }
        Ok(parts)
    }
}
