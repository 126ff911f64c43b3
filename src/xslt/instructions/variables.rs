//! Variables, and the other elements that get a value from `select` or else from their content.

use super::{Instruction, Position, Value, instruction};
use crate::xpath::{Expr, Expression, Node, Result, fail};
use crate::xslt::compile::{Child, Compiler, Element};

impl Compiler {
    /// The value of `xsl:variable`, `xsl:param` or `xsl:with-param`.
    pub fn value(&mut self, element: &Element) -> Result<Value> {
        let (wanted, children) = (element.declared_type()?, element.children()?);
        let select = |expr: Expr, place: Node| Value::Select(Expression::new(expr, Some(place)));
        Ok(match (element.attribute("select"), wanted) {
            (Some(_), _) if !children.is_empty() => {
                return Err(element.error("XTSE0620", "there are both select and content"));
            }
            (Some(attribute), None) => select(self.expr(&attribute, element.site())?, attribute),
            (Some(attribute), Some(wanted)) => {
                select(self.expr(&attribute, element.site())?.converted(wanted, "XTTE0570"), attribute)
            }
            (None, None) if children.is_empty() => select(Expr::Constant("".into()), element.node.clone()),
            (None, None) => {
                Value::Tree(self.body(element, children, Position::Inner)?, element.site().base_uri.clone())
            }
            (None, Some(wanted)) if children.is_empty() && (element.is("param") || wanted.takes(0)) => {
                Value::Missing
            }
            (None, Some(wanted)) => Value::Items(
                self.body(element, children, Position::Inner)?,
                Some((wanted, element.node.clone())),
            ),
        })
    }

    /// The items of an attribute such as `select`, or else of the content.
    pub fn selection(&mut self, element: &Element, attribute: &str) -> Result<Value> {
        self.selection_from(element, attribute, element.children()?)
    }

    pub(super) fn selection_from(
        &mut self,
        element: &Element,
        attribute: &str,
        content: Vec<Child>,
    ) -> Result<Value> {
        let is_fallback = |child: &Child| matches!(child, Child::Element(child) if child.is("fallback"));
        match self.optional(element, attribute)? {
            Some(select) if content.iter().all(is_fallback) => Ok(Value::Select(select)),
            Some(_) => {
                let code = match element.node.local_name() {
                    "attribute" => "XTSE0840",
                    "value-of" => "XTSE0870",
                    "processing-instruction" => "XTSE0880",
                    "namespace" => "XTSE0910",
                    "comment" => "XTSE0940",
                    "sort" => "XTSE1015",
                    "perform-sort" => "XTSE1040",
                    "break" | "on-completion" => "XTSE3125",
                    "try" => "XTSE3140",
                    "catch" => "XTSE3150",
                    "merge-key" => "XTSE3200",
                    "map-entry" => "XTSE3280",
                    _ => "XTSE0010",
                };
                fail!(code, "{} has both {attribute} and content", element.title())
            }
            None => Ok(Value::Items(self.body(element, content, Position::Inner)?, None)),
        }
    }
}

pub fn variable(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (state_reads, value) = (compiler.frame.state_reads, compiler.value(element)?);
    // The current group and its like may have changed by the time that the variable is read.
    let can_wait = compiler.frame.state_reads == state_reads;
    let slot = compiler.declare(element.name()?);
    match value {
        Value::Select(select)
            if can_wait
                && !matches!(select.expr(), Expr::Constant(_) | Expr::ContextItem | Expr::Position) =>
        {
            instruction(move |run, focus, _| {
                run.stack.defer(slot, &select, focus);
                Ok(())
            })
        }
        value => instruction(move |run, focus, _| {
            value.evaluate(run, focus).map(|value| run.stack.set(slot, value))
        }),
    }
}
