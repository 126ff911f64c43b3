//! The binary, type and sign operators, by precedence climbing.

use std::cmp::Ordering;

use super::Parser;
use crate::xpath::expr::Unary;
use crate::xpath::value::{Comparison, Operator};
use crate::xpath::{Binary, Collation, Expr, Result, Sequence, SetOperator};

/// How tightly the binary operators bind, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Or,
    And,
    Comparison,
    Concat,
    Range,
    Sum,
    Product,
    Union,
    Intersection,
}

impl Parser<'_> {
    /// The operator that comes next. `||` has none of its own.
    fn operator(&self) -> Option<(Level, Option<Binary>)> {
        use Comparison::*;
        let general = |comparison| (Level::Comparison, Binary::General(comparison, self.site.is_compatible));
        let value = |comparison| (Level::Comparison, Binary::Value(comparison));
        let (level, operator) = match self.peek().text {
            "or" => (Level::Or, Binary::Or),
            "and" => (Level::And, Binary::And),
            "=" => general(Equal),
            "!=" => general(NotEqual),
            "<" => general(Less),
            "<=" => general(LessOrEqual),
            ">" => general(Greater),
            ">=" => general(GreaterOrEqual),
            "eq" => value(Equal),
            "ne" => value(NotEqual),
            "lt" => value(Less),
            "le" => value(LessOrEqual),
            "gt" => value(Greater),
            "ge" => value(GreaterOrEqual),
            "is" => (Level::Comparison, Binary::Order(Ordering::Equal)),
            "<<" => (Level::Comparison, Binary::Order(Ordering::Less)),
            ">>" => (Level::Comparison, Binary::Order(Ordering::Greater)),
            "||" => return Some((Level::Concat, None)),
            "to" => (Level::Range, Binary::To),
            "+" => (Level::Sum, Binary::Arithmetic(Operator::Plus)),
            "-" => (Level::Sum, Binary::Arithmetic(Operator::Minus)),
            "*" => (Level::Product, Binary::Arithmetic(Operator::Times)),
            "div" => (Level::Product, Binary::Arithmetic(Operator::Div)),
            "idiv" => (Level::Product, Binary::Arithmetic(Operator::Idiv)),
            "mod" => (Level::Product, Binary::Arithmetic(Operator::Mod)),
            "|" | "union" => (Level::Union, Binary::Set(SetOperator::Union)),
            "intersect" => (Level::Intersection, Binary::Set(SetOperator::Intersect)),
            "except" => (Level::Intersection, Binary::Set(SetOperator::Except)),
            _ => return None,
        };
        Some((level, Some(operator)))
    }

    /// Operands, joined by the operators that bind more tightly than `outer`.
    pub(super) fn operators_above(&mut self, outer: Option<Level>) -> Result<Expr> {
        let (mut left, mut previous) = (self.typed()?, None);
        while let Some((level, operator)) = self.operator().filter(|&(level, _)| Some(level) > outer) {
            if previous.replace(level) == Some(level) && matches!(level, Level::Comparison | Level::Range) {
                return Err(self.expected("brackets around one of two such operators"));
            }
            self.take();
            self.count_operator()?;
            let right = self.operators_above(Some(level))?;
            left = match operator {
                None => {
                    let mut parts =
                        if let Expr::Concat(parts) = left { parts } else { vec![self.as_string(left)] };
                    parts.push(self.as_string(right));
                    Expr::Concat(parts)
                }
                Some(operator @ Binary::Arithmetic(_)) => {
                    Expr::binary(operator, self.as_number(left), self.as_number(right))
                }
                Some(Binary::To) => Expr::binary(Binary::To, self.as_item(left), self.as_item(right)),
                Some(operator @ (Binary::General(..) | Binary::Value(_)))
                    if self.site.collation != Collation::Codepoint =>
                {
                    let [left, right] =
                        [left, right].map(|side| Expr::unary(Unary::Fold(self.site.collation), side));
                    Expr::binary(operator, left, right)
                }
                Some(operator) => Expr::binary(operator, left, right),
            };
        }
        Ok(left)
    }

    pub(super) fn as_number(&self, operand: Expr) -> Expr {
        let is_double =
            matches!(operand, Expr::Binary(Binary::Arithmetic(operator), _) if operator != Operator::Idiv);
        if self.site.is_compatible && !is_double {
            Expr::unary(Unary::FirstAsNumber, operand)
        } else {
            operand
        }
    }

    pub(super) fn as_string(&self, operand: Expr) -> Expr {
        if self.site.is_compatible { Expr::unary(Unary::FirstAsString, operand) } else { operand }
    }

    pub(super) fn as_item(&self, operand: Expr) -> Expr {
        if self.site.is_compatible { operand.first() } else { operand }
    }

    /// An operand, with any `=>`, `cast as` and the like after it.
    fn typed(&mut self) -> Result<Expr> {
        let mut expr = self.signed()?;
        while self.eat(&["=>"]) {
            self.count_operator()?;
            expr = match self.peek().text {
                "$" | "(" => self.primary().and_then(|function| self.dynamic_call(function, vec![expr]))?,
                _ => self.call(vec![expr])?,
            };
        }
        if self.eat(&["cast", "as"]) {
            expr = Expr::unary(Unary::Cast(self.cast()?), expr);
        }
        if self.eat(&["castable", "as"]) {
            expr = Expr::unary(Unary::Castable(self.cast()?), expr);
        }
        if self.eat(&["treat", "as"]) {
            expr = Expr::unary(Unary::TreatAs(self.sequence_type()?.into()), expr);
        }
        if self.eat(&["instance", "of"]) {
            expr = Expr::unary(Unary::InstanceOf(self.sequence_type()?.into()), expr);
        }
        Ok(expr)
    }

    fn signed(&mut self) -> Result<Expr> {
        let sign = match self.peek().text {
            "-" => Unary::Minus,
            "+" => Unary::Plus,
            _ => return self.paths(),
        };
        self.take();
        self.count_operator()?;
        let operand = self.signed()?;
        Ok(match (sign, self.as_number(operand)) {
            (Unary::Minus, Expr::Constant(Sequence::One(number))) if number.is_number() => {
                self.operators -= 1;
                Expr::Constant(number.negated()?.into())
            }
            (sign, operand) => Expr::unary(sign, operand),
        })
    }
}
