//! The instructions that depend on whether others make anything.

use super::{Instruction, Position, instruction};
use crate::xpath::{Item, Kind, Result, Sequence, fail};
use crate::xslt::compile::{Child, Compiler, Element};
use crate::xslt::sink::Sink;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    OnEmpty,
    OnNonEmpty,
}

pub fn condition_of(child: &Child) -> Option<Condition> {
    match child {
        Child::Element(element) if element.is("on-empty") => Some(Condition::OnEmpty),
        Child::Element(element) if element.is("on-non-empty") => Some(Condition::OnNonEmpty),
        _ => None,
    }
}

/// An element without children is empty for `xsl:where-populated`, but not for `xsl:on-empty`.
fn is_empty(item: &Item, for_where_populated: bool) -> bool {
    match item {
        Item::Node(node) => match node.kind() {
            Kind::Document => node.children().next().is_none(),
            Kind::Element => for_where_populated && node.children().next().is_none(),
            kind => (for_where_populated || kind == Kind::Text) && node.value().is_empty(),
        },
        Item::Map(map) => for_where_populated && map.len() == 0,
        Item::Array(members) => {
            members.iter().all(|member| member.iter().all(|item| is_empty(item, for_where_populated)))
        }
        _ => item.to_text().is_empty(),
    }
}

pub fn where_populated(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let body = compiler.content(element, Position::Inner)?;
    instruction(move |run, focus, out| {
        let items = Sink::items_of(|items| body(run, focus, items))?;
        out.append(items.iter().filter(|item| !is_empty(item, true)).cloned().collect())
    })
}

/// Instructions among which some have a condition. The others run first, and decide on those.
pub fn conditional(parts: Vec<(Instruction, Option<Condition>)>) -> Result<Instruction> {
    if parts.iter().rev().skip(1).any(|(_, condition)| *condition == Some(Condition::OnEmpty)) {
        fail!("XTSE0010", "xsl:on-empty must come last");
    }
    instruction(move |run, focus, out| {
        let mut results = Vec::new();
        for (part, condition) in &parts {
            results.push(if condition.is_none() {
                Sink::items_of(|items| part(run, focus, items))?
            } else {
                Sequence::Empty
            });
        }
        let has_content = results.iter().any(|items| !items.iter().all(|item| is_empty(item, false)));
        let is_replaced =
            !has_content && parts.iter().any(|(_, condition)| *condition == Some(Condition::OnEmpty));
        parts.iter().zip(results).try_for_each(|((part, condition), items)| match condition {
            // In Saxon, empty strings still have spaces between them.
            None => {
                out.append(items.iter().filter(|item| !is_replaced || item.is_atomic()).cloned().collect())
            }
            Some(condition) if has_content == (*condition == Condition::OnNonEmpty) => part(run, focus, out),
            _ => Ok(()),
        })
    })
}
