//! The instructions that make and copy nodes.

use super::{Instruction, Position, Value, instruction, placed};
use crate::xpath::{
    Error, Expression, Focus, Inheritance, Item, Kind, Name, Namespaces, Node, Result, Sequence, Text, fail,
    is_ncname, is_space, split_qname, trim, uris,
};
use crate::xslt::Run;
use crate::xslt::compile::{Child, Compiler, Element, TextTemplate, flag_of};
use crate::xslt::sink::Sink;

const XMLNS: &str = "http://www.w3.org/2000/xmlns/";

/// The text of a node without children, from `select` or from content.
struct SimpleContent {
    value: Value,
    separator: TextTemplate,
}

impl SimpleContent {
    fn compile(compiler: &mut Compiler, element: &Element) -> Result<Self> {
        let value = compiler.selection(element, "select")?;
        let stated = compiler.attribute_template(element, "separator")?;
        let takes_separator = element.is("value-of") || element.is("attribute");
        let usual = if takes_separator && !matches!(value, Value::Select(_)) { "" } else { " " };
        Ok(Self { value, separator: stated.unwrap_or_else(|| TextTemplate::fixed(usual)) })
    }

    fn evaluate(&self, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Text> {
        let separator = self.separator.evaluate(run, focus)?;
        match &self.value {
            Value::Items(body, _) => Sink::text_of(separator, |out| body(run, focus, out)),
            select => Sink::joined(select.evaluate(run, focus)?, &separator),
        }
    }
}

/// The name of a new element or attribute, from its `name` and `namespace`.
struct ComputedName {
    name: TextTemplate,
    namespace: Option<TextTemplate>,
    namespaces: Namespaces,
    is_attribute: bool,
    known: Option<Name>,
}

impl ComputedName {
    fn compile(compiler: &mut Compiler, element: &Element) -> Result<Self> {
        let name = compiler.attribute_template(element, "name")?.unwrap_or_default();
        let namespace = compiler.attribute_template(element, "namespace")?;
        let namespaces = element.site().namespaces.clone();
        let mut computed =
            Self { name, namespace, namespaces, is_attribute: element.is("attribute"), known: None };
        if let Some(name) = computed.name.as_fixed().filter(|_| computed.is_fixed()) {
            computed.known =
                computed.resolve(name, computed.namespace.as_ref().and_then(TextTemplate::as_fixed)).ok();
        }
        Ok(computed)
    }

    fn is_fixed(&self) -> bool {
        [&self.name].into_iter().chain(&self.namespace).all(|part| part.as_fixed().is_some())
    }

    fn evaluate(&self, run: &mut Run<'_>, focus: Focus<'_>) -> Result<Name> {
        if let Some(known) = &self.known {
            return Ok(known.clone());
        }
        let namespace = self.namespace.as_ref().map(|template| template.evaluate(run, focus)).transpose()?;
        self.resolve(&self.name.evaluate(run, focus)?, namespace.as_ref())
    }

    fn resolve(&self, name: &str, namespace: Option<&Text>) -> Result<Name> {
        let (bad_name, bad_prefix) =
            if self.is_attribute { ("XTDE0850", "XTDE0860") } else { ("XTDE0820", "XTDE0830") };
        let Some((prefix, local)) = split_qname(trim(name)) else {
            fail!(bad_name, "\"{name}\" is no valid name")
        };
        let uri = match (namespace, prefix) {
            (Some(uri), _) => trim(uri),
            (None, "") if self.is_attribute => "",
            (None, "") => self.namespaces.default_uri(),
            (None, _) => self.namespaces.declared(prefix).map_err(|error| error.recoded(bad_prefix))?,
        };
        match (prefix, uri) {
            _ if uri == XMLNS || (self.is_attribute && (uri, local) == ("", "xmlns")) => {
                let code = if uri != XMLNS {
                    "XTDE0855"
                } else if self.is_attribute {
                    "XTDE0865"
                } else {
                    "XTDE0835"
                };
                fail!(code, "a namespace cannot be declared by making a node")
            }
            ("", _) if self.is_attribute && self.is_fixed() && !uri.is_empty() => {
                let declared =
                    self.namespaces.iter().find(|&(prefix, bound)| bound == uri && !prefix.is_empty());
                Ok(Name::new(declared.map_or("", |(prefix, _)| prefix), uri, local))
            }
            (_, "") | ("xmlns", _) => Ok(Name::new("", uri, local)),
            ("xml", _) if uri != uris::XML => Ok(Name::new("ns0", uri, local)),
            _ => Ok(Name::new(prefix, uri, local)),
        }
    }
}

pub fn literal_text(
    compiler: &mut Compiler,
    text: &str,
    place: &Node,
    parent: &Element,
    is_raw: bool,
) -> Result<Instruction> {
    let template = if parent.inherited.expands_text {
        compiler.text_template(text, place, parent)?
    } else {
        TextTemplate::fixed(text)
    };
    match template.as_fixed().cloned() {
        Some(text) => instruction(move |_, _, out| out.text(&text, is_raw)),
        None => instruction(move |run, focus, out| out.joined_text(template.pieces(run, focus)?, "", is_raw)),
    }
}

pub fn text(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let is_raw = element.flag("disable-output-escaping", false)?;
    match &element.children()?[..] {
        [] => literal_text(compiler, "", &element.node, element, is_raw),
        [Child::Text(text, place)] => literal_text(compiler, text, place, element, is_raw),
        _ => fail!("XTSE0010", "xsl:text can hold only text"),
    }
}

pub fn value_of(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let is_raw = element.flag("disable-output-escaping", false)?;
    let stated = compiler.attribute_template(element, "separator")?;
    let Some(attribute) = element
        .attribute("select")
        .filter(|_| element.node.elements().next().is_none() && trim(&element.node.value()).is_empty())
    else {
        let content = SimpleContent::compile(compiler, element)?;
        return instruction(move |run, focus, out| out.text(&content.evaluate(run, focus)?, is_raw));
    };
    let (expr, separator) = match compiler.expr(&attribute, element.site())?.into_pieces() {
        (pieces, Some(separator)) => (pieces, TextTemplate::fixed(&separator)),
        (expr, None) if element.site().is_compatible && stated.is_none() => {
            (expr.first(), TextTemplate::default())
        }
        (expr, None) => (expr, stated.unwrap_or_else(|| TextTemplate::fixed(" "))),
    };
    let select = Expression::new(expr, Some(attribute));
    instruction(move |run, focus, out| {
        out.joined_text(select.evaluate(run, focus)?, &separator.evaluate(run, focus)?, is_raw)
    })
}

/// The text that a child always makes, if it is plain text or as good as that.
pub fn fixed_text(child: &Child, parent: &Element) -> Option<Text> {
    let is_plain = |element: &Element| {
        element.node.attributes().count() == usize::from(element.is("value-of"))
            && element.node.elements().next().is_none()
    };
    match child {
        _ if parent.inherited.expands_text => None,
        Child::Text(text, _) => Some(text.clone()),
        Child::Element(element) if element.is("text") && is_plain(element) => {
            Some(element.node.value().into())
        }
        Child::Element(element) if element.is("value-of") && is_plain(element) => {
            let select = element.token("select")?;
            Some(
                select.strip_prefix('\'')?.strip_suffix('\'').filter(|inside| !inside.contains('\''))?.into(),
            )
        }
        Child::Element(_) => None,
    }
}

pub fn element(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let name = ComputedName::compile(compiler, element)?;
    let body = compiler.body_with_attribute_sets(element, Vec::new(), element.children()?)?;
    let (inheritance, base_uri) = (inheritance_of(element)?, element.site().base_uri.clone());
    placed(element, move |run, focus, out| {
        out.start_element(name.evaluate(run, focus)?, Namespaces::default(), inheritance, &base_uri)?;
        body(run, focus, out)?;
        out.end_element()
    })
}

pub fn attribute(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let name = ComputedName::compile(compiler, element)?;
    let content = SimpleContent::compile(compiler, element)?;
    placed(element, move |run, focus, out| {
        out.leaf(Kind::Attribute, Some(&name.evaluate(run, focus)?), &content.evaluate(run, focus)?)
    })
}

pub fn comment(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let content = SimpleContent::compile(compiler, element)?;
    instruction(move |run, focus, out| {
        // Twice, since in `---` the pairs overlap.
        let text = content.evaluate(run, focus)?.replace("--", "- -").replace("--", "- -");
        out.leaf(Kind::Comment, None, &(text.clone() + if text.ends_with('-') { " " } else { "" }))
    })
}

pub fn processing_instruction(
    compiler: &mut Compiler,
    element: &Element,
    _: Position,
) -> Result<Instruction> {
    let name = compiler.attribute_template(element, "name")?.unwrap_or_default();
    let content = SimpleContent::compile(compiler, element)?;
    placed(element, move |run, focus, out| {
        let (name, text) = (name.evaluate(run, focus)?, content.evaluate(run, focus)?.replace("?>", "? >"));
        if !is_ncname(trim(&name)) || trim(&name).eq_ignore_ascii_case("xml") {
            fail!("XTDE0890", "\"{name}\" is no name for a processing instruction");
        }
        out.leaf(
            Kind::ProcessingInstruction,
            Some(&Name::plain(trim(&name))),
            text.trim_start_matches(is_space),
        )
    })
}

pub fn namespace(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let name = compiler.attribute_template(element, "name")?.unwrap_or_default();
    let content = SimpleContent::compile(compiler, element)?;
    placed(element, move |run, focus, out| {
        let (name, uri) = (name.evaluate(run, focus)?, content.evaluate(run, focus)?);
        match trim(&name) {
            prefix if prefix == "xmlns" || !(prefix.is_empty() || is_ncname(prefix)) => {
                fail!("XTDE0920", "\"{prefix}\" is no prefix")
            }
            prefix if uri.is_empty() || uri == XMLNS || (prefix == "xml") != (uri == uris::XML) => {
                let code = match &*uri {
                    "" => "XTDE0930",
                    XMLNS => "XTDE0905",
                    _ => "XTDE0925",
                };
                fail!(code, "the prefix \"{prefix}\" cannot stand for \"{uri}\"")
            }
            prefix => {
                out.leaf(Kind::Namespace, (!prefix.is_empty()).then(|| Name::plain(prefix)).as_ref(), &uri)
            }
        }
    })
}

pub fn document(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let (body, base_uri) = (compiler.content(element, Position::Inner)?, element.site().base_uri.clone());
    instruction(move |run, focus, out| out.document(&base_uri, |out| body(run, focus, out)))
}

pub fn copy(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let select = compiler.optional(element, "select")?;
    let with_namespaces = element.flag("copy-namespaces", true)?;
    let sets = compiler.body_with_attribute_sets(element, Vec::new(), Vec::new())?;
    let inheritance = inheritance_of(element)?;
    let body = compiler.content(element, Position::Inner)?;
    compiler.note_use_of_focus();
    placed(element, move |run, focus, out| {
        let selected = select.as_ref().map(|select| select.evaluate(run, focus)).transpose()?;
        let focus = match &selected {
            None => focus,
            Some(Sequence::Empty) => return Ok(()),
            Some(Sequence::One(item)) => Focus::on(item),
            Some(many) => {
                return Err(Error::new(
                    "XTTE3180",
                    format_args!("xsl:copy takes one item, not {}", many.describe()),
                ));
            }
        };
        match focus.item().map_err(|error| error.recoded("XTTE0945"))? {
            Item::Node(node) if node.kind() == Kind::Document => {
                out.document(node.tree_uri(), |out| body(run, focus, out))
            }
            Item::Node(node) if node.kind() == Kind::Element => {
                out.start_copy(node, with_namespaces, inheritance)?;
                sets(run, focus, out).and_then(|()| body(run, focus, out))?;
                out.end_element()
            }
            other => out.copy(other, true),
        }
    })
}

pub fn copy_of(compiler: &mut Compiler, element: &Element, _: Position) -> Result<Instruction> {
    let select = compiler.required(element, "select")?;
    let with_namespaces = element.flag("copy-namespaces", true)?;
    element.parts(&["fallback"]).map_err(|error| error.recoded("XTSE0260"))?;
    let with_accumulators = element.flag("copy-accumulators", false)?;
    placed(element, move |run, focus, out| {
        let items = select.evaluate(run, focus)?;
        if with_accumulators {
            return out.append(run.copies(&items, with_namespaces)?);
        }
        items.iter().try_for_each(|item| out.copy(item, with_namespaces))
    })
}

/// What an element's `inherit-namespaces` says.
pub fn inheritance_of(element: &Element) -> Result<Inheritance> {
    let inherits = element.standard("inherit-namespaces").map_or(Ok(true), |flag| flag_of(&flag))?;
    Ok(if inherits { Inheritance::All } else { Inheritance::Nothing })
}
