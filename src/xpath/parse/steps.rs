//! Paths, their steps, and predicates.

use std::cell::Cell;

use super::Parser;
use super::tokens::Class;
use crate::xpath::{Axis, Binary, Expr, Kind, NodeTest, Predicate, Result, Step};

thread_local!(static FIXED_PATHS: Cell<u64> = const { Cell::new(0) });

fn step(axis: Axis, test: NodeTest) -> Step {
    Step { axis, test, predicates: Vec::new() }
}

/// `left//right`. Unless positions count, that is one walk over the descendants.
fn anywhere_below(left: Expr, mut right: Expr) -> Expr {
    if let Expr::Step(step) = &mut right
        && step.axis == Axis::Child
        && step.predicates.iter().all(|predicate| matches!(predicate, Predicate::Test(_)))
    {
        step.axis = Axis::Descendant;
        return Expr::binary(Binary::Path, left, right);
    }
    let all = Expr::Step(step(Axis::DescendantOrSelf, NodeTest::ANY).into());
    Expr::binary(Binary::Path, Expr::binary(Binary::Path, left, all), right)
}

impl Parser<'_> {
    /// Paths with `!` between them.
    pub(super) fn paths(&mut self) -> Result<Expr> {
        let mut expr = self.path()?;
        while self.eat(&["!"]) {
            self.count_operator()?;
            expr = Expr::binary(Binary::Map, expr, self.path()?);
        }
        Ok(expr)
    }

    fn path(&mut self) -> Result<Expr> {
        let after = self.ahead(1);
        let starts_step = matches!(after.class, Class::Name | Class::Number | Class::Literal)
            || ["*", "@", ".", "..", "$", "(", "[", "?"].contains(&after.text);
        // A path from `/` or a global variable is fixed if parsing it adds to neither of these.
        let dependencies = |parser: &Self| parser.slots_read.len() + parser.impure_calls;
        let earlier_dependencies = dependencies(self);
        let mut expr = match self.peek().text {
            "/" if !starts_step && self.eat(&["/"]) => return Ok(Expr::Root),
            "/" | "//" => Expr::Root,
            _ => self.step()?,
        };
        while let separator @ ("/" | "//") = self.peek().text {
            self.take();
            self.count_operator()?;
            let right = self.step()?;
            expr = if separator == "/" {
                Expr::binary(Binary::Path, expr, right)
            } else {
                anywhere_below(expr, right)
            };
        }
        let is_fixed = matches!((&expr, expr.start()), (Expr::Binary(..), Expr::Root | Expr::Global(_)))
            && dependencies(self) == earlier_dependencies;
        if is_fixed {
            return Ok(Expr::FixedPath(FIXED_PATHS.replace(FIXED_PATHS.get() + 1), expr.into()));
        }
        Ok(expr)
    }

    fn step(&mut self) -> Result<Expr> {
        let Some(mut step) = self.axis_step()? else {
            let mut expr = self.primary()?;
            loop {
                expr = match (self.predicate()?, self.peek().text) {
                    (Some(predicate), _) => Expr::Filter(Box::new((expr, predicate))),
                    (None, "(") => {
                        self.count_operator()?;
                        self.dynamic_call(expr, Vec::new())?
                    }
                    (None, "?") => self.lookup(expr)?,
                    _ => return Ok(expr),
                };
            }
        };
        while let Some(predicate) = self.predicate()? {
            step.predicates.push(predicate);
        }
        Ok(Expr::Step(step.into()))
    }

    fn axis_step(&mut self) -> Result<Option<Step>> {
        let (token, after) = (self.peek(), self.ahead(1).text);
        let axis = match (token.text, after) {
            ("..", _) if self.eat(&[".."]) => return Ok(Some(step(Axis::Parent, NodeTest::ANY))),
            ("@", _) if self.eat(&["@"]) => Axis::Attribute,
            (name, "::") => {
                let axis = Axis::named(name).ok_or_else(|| self.expected("an axis"))?;
                self.eat(&[name, "::"]);
                axis
            }
            ("attribute", "(") => Axis::Attribute,
            ("namespace-node", "(") => Axis::Namespace,
            (_, "(") if self.is_at_kind_test() => Axis::Child,
            (_, "(" | "#" | "{") => return Ok(None),
            _ if token.class == Class::Name || token.text == "*" => Axis::Child,
            _ => return Ok(None),
        };
        let test = if self.is_at_kind_test() {
            self.kind_test()?
        } else {
            let kind = axis.principal_kind();
            NodeTest { kind: Some(kind), name: self.name_test(kind == Kind::Element)? }
        };
        Ok(Some(step(axis, test)))
    }

    fn predicate(&mut self) -> Result<Option<Predicate>> {
        if !self.eat(&["["]) {
            return Ok(None);
        }
        self.count_operator()?;
        let expr = self.expr()?;
        self.expect("]").map(|()| Some(Predicate::new(expr)))
    }
}
