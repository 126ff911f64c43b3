//! Text with expressions in braces: `class="row {$i}"`, and the same in text under `expand-text`.

use super::{Compiler, Element};
use crate::xpath::{self, Error, Expr, Expression, Focus, Item, Node, Result, Sequence, Text, limits};
use crate::xslt::Run;
use crate::xslt::sink::Sink;

#[derive(Default)]
pub struct TextTemplate {
    first: Text,
    /// Each expression, with the text that follows it.
    rest: Vec<(Expression, Text)>,
}

impl TextTemplate {
    pub fn fixed(text: &str) -> Self {
        Self { first: text.into(), rest: Vec::new() }
    }

    /// Its value, if it has no expression.
    pub fn as_fixed(&self) -> Option<&Text> {
        self.rest.is_empty().then_some(&self.first)
    }

    /// The fixed texts and the values between them.
    pub fn pieces(&self, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Sequence> {
        let mut all = vec![Item::from(self.first.clone())];
        for (expression, after) in &self.rest {
            all.extend([Sink::joined(expression.evaluate(run, focus)?, " ")?, after.clone()].map(Item::from));
        }
        Ok(all.into())
    }

    #[inline]
    pub fn evaluate(&self, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Text> {
        let mut all = self.first.clone();
        for (expression, after) in &self.rest {
            let text = Sink::joined(expression.evaluate(run, focus)?, " ")?;
            limits::allocate(text.len())?;
            all.push_str(&text);
            all.push_str(after);
        }
        Ok(all)
    }
}

impl Compiler {
    /// The template in an attribute, if the element has that.
    pub fn attribute_template(&mut self, element: &Element, name: &str) -> Result<Option<TextTemplate>> {
        element
            .attribute(name)
            .map(|attribute| self.text_template(&attribute.value(), &attribute, element))
            .transpose()
    }

    pub fn text_template(&mut self, text: &str, place: &Node, element: &Element) -> Result<TextTemplate> {
        let (mut template, mut start, site) = (TextTemplate::default(), 0, element.site());
        loop {
            let brace = text[start..].find(['{', '}']).map_or(text.len(), |length| start + length);
            let fixed = template.rest.last_mut().map_or(&mut template.first, |(_, after)| after);
            fixed.push_str(&text[start..brace]);
            match text.as_bytes()[brace..] {
                [] => return Ok(template),
                [first, second, ..] if first == second => {
                    fixed.push(first.into());
                    start = brace + 2;
                }
                [b'}', ..] => {
                    return Err(Error::new("XTSE0370", "a } must be written }}").at_offset(brace).at(place));
                }
                _ => {
                    let parsed = self.parsed(site, |scope| xpath::parse_enclosed(text, brace, site, scope));
                    let (expr, end) = parsed.map_err(|error| error.at(place))?;
                    let expr = if site.is_compatible { Expr::first(expr) } else { expr };
                    template.rest.push((Expression::new(expr, Some(place.clone())), Text::new()));
                    start = end;
                }
            }
        }
    }
}
