//! What a template, a function or a whole stylesheet takes: its parameters and its context item.

use super::{Child, Compiler, Element};
use crate::xpath::{Expr, Expression, Result};
use crate::xslt::calls::{ContextItem, Parameter};
use crate::xslt::code::Value;

impl Compiler {
    /// Declares the parameters of a template or function, and gives each with its slot.
    pub(super) fn parameters(&mut self, elements: &[Element]) -> Result<Vec<(usize, Parameter)>> {
        let mut parameters: Vec<(usize, Parameter)> = Vec::new();
        for element in elements {
            element.check("name! select as required tunnel")?;
            let parameter = self.parameter(element)?;
            if parameters.iter().any(|(_, earlier)| earlier.name == parameter.name) {
                return Err(
                    element.error("XTSE0580", format_args!("there are two parameters ${}", parameter.name))
                );
            }
            parameters.push((self.declare(parameter.name.clone()), parameter));
        }
        Ok(parameters)
    }

    pub(super) fn parameter(&mut self, element: &Element) -> Result<Parameter> {
        let (wanted, mut default) = (element.declared_type()?, self.value(element)?);
        if element.flag("required", false)?
            && (element.attribute("select").is_some() || !element.children()?.is_empty())
        {
            return Err(element.error("XTSE0010", "a required parameter cannot have a default"));
        }
        let (name, statics) = (element.name()?, element.inherited.statics.values.borrow());
        let static_value = statics
            .iter()
            .find(|(known, _)| *known == name)
            .filter(|_| element.flag("static", false).unwrap_or(false));
        if let Some((_, value)) = static_value {
            default = Value::Select(Expression::new(Expr::Constant(value.clone()), None));
        }
        let needs_value = element.is("param")
            && matches!(default, Value::Missing)
            && wanted.as_ref().is_some_and(|wanted| !wanted.takes(0));
        Ok(Parameter {
            is_required: static_value.is_none() && (element.flag("required", false)? || needs_value),
            name: name.clone(),
            is_tunnel: element.flag("tunnel", false)?,
            element: element.node.clone(),
            wanted,
            default,
        })
    }
}

impl Element {
    /// What an `xsl:context-item` or an `xsl:global-context-item` says.
    pub(super) fn context_item(&self) -> Result<ContextItem> {
        let (wanted, usage) = (self.declared_type()?, self.token("use").unwrap_or("optional".into()));
        match (&*usage, &wanted) {
            ("absent", Some(_)) => Err(self.error("XTSE3088", "a context item that is absent has no type")),
            (_, Some(wanted)) if wanted.text.ends_with(['?', '*', '+']) => {
                Err(self.error("XTSE0020", "a context item is one item"))
            }
            ("absent" | "required" | "optional", _) => {
                Ok(ContextItem { wanted, is_required: usage == "required", is_absent: usage == "absent" })
            }
            _ => Err(self.error("XTSE0020", format_args!("use cannot be {usage}"))),
        }
    }

    pub(super) fn context_item_child(&self) -> Result<Option<Self>> {
        if !self.node.elements().any(|child| child.local_name() == "context-item") {
            return Ok(None);
        }
        Ok(match self.children()?.into_iter().next() {
            Some(Child::Element(first)) if first.is("context-item") => Some(first),
            _ => None,
        })
    }
}
