//! The styles of Word and OpenDocument, as far as they decide what a reader sees.

use std::collections::HashMap;

use crate::read::fault::Result;
use crate::read::syntax::sink::Sink;

/// A style that is based on more than so many is part of a circle.
const MOST_ANCESTORS: usize = 32;

/// `None` leaves a property to the style or the element around it.
#[derive(Clone, Copy, Default)]
pub struct Format {
    pub bold: Option<bool>,
    pub hidden: Option<bool>,
    pub heading: Option<bool>,
}

impl Format {
    pub fn or(self, outer: Self) -> Self {
        Self {
            bold: self.bold.or(outer.bold),
            hidden: self.hidden.or(outer.hidden),
            heading: self.heading.or(outer.heading),
        }
    }

    /// Hands on a text, unless it is hidden.
    pub fn write(self, text: &str, is_in_cell: bool, offset: u64, sink: &mut impl Sink) -> Result<()> {
        match (self.hidden, self.bold) {
            (Some(true), _) => Ok(()),
            // Bold can only mark a digit in a cell. Elsewhere it would cut a puzzle's text in two.
            (_, Some(true)) if is_in_cell && text.trim().len() <= 2 => {
                sink.open("b", offset..offset)?;
                sink.text(text, offset).map(|()| sink.close(offset..offset))
            }
            _ => sink.text(text, offset),
        }
    }
}

#[derive(Default)]
pub struct Style {
    pub based_on: String,
    pub format: Format,
}

#[derive(Default)]
pub struct TextStyles(pub HashMap<String, Style>);

impl TextStyles {
    /// With all that it inherits.
    pub fn format_of(&self, id: &str) -> Format {
        let lineage = std::iter::successors(self.0.get(id), |style| self.0.get(&style.based_on));
        lineage.take(MOST_ANCESTORS).fold(Format::default(), |format, style| format.or(style.format))
    }
}
