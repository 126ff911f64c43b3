//! `xsl:map` and `xsl:map-entry`.

use super::{Instruction, Position, placed};
use crate::xpath::{Item, Map, Result, fail};
use crate::xslt::code::items_of;
use crate::xslt::compile::{Compiler, Element};

pub fn map(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let body = compiler.content(element, Position::Inner)?;
    placed(element, move |run, focus, out| {
        let mut merged = Map::default();
        for item in items_of(&body, run, focus)?.iter() {
            let Item::Map(map) = item else {
                fail!("XTTE3375", "xsl:map takes only maps, not {}", item.describe())
            };
            if let Some((key, _)) =
                map.iter().find(|&(key, value)| !merged.insert(key.clone(), value.clone()))
            {
                fail!("XTDE3365", "the map has {} twice as a key", key.describe());
            }
        }
        out.append(merged.into())
    })
}

pub fn entry(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (key, value) = (compiler.required(element, "key")?, compiler.selection(element, "select")?);
    placed(element, move |run, focus, out| {
        let Some(key) = key.evaluate(run, focus)?.into_atomic()? else {
            fail!("XPTY0004", "a key cannot be empty")
        };
        out.append(Map::from_iter([(key, value.evaluate(run, focus)?)]).into())
    })
}
