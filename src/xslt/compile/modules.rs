//! Follows `xsl:import` and `xsl:include`, and lists the declarations of all modules.

use std::ops::Range;

use super::element::{Child, Element};
use crate::xpath::{Axis, Error, Kind, Node, NodeTest, Result, Text, trim};
use crate::xslt::{Extensions, Host, NAMESPACE};

/// Modules that import each other twice over would otherwise take exponential time.
const MOST_MODULES: usize = 10_000;

pub struct Declaration {
    /// For a simplified stylesheet, its literal result element.
    pub element: Element,
    pub precedence: u32,
    /// The precedences of the modules that its own imports.
    pub imports: Range<u32>,
}

pub struct Modules<'a> {
    host: &'a mut dyn Host,
    extensions: Extensions,
    /// The modules that are being read, to catch one that imports itself.
    open: Vec<(Text, usize)>,
    count: usize,
    next_precedence: u32,
    declarations: Vec<Declaration>,
}

/// The declarations by ascending precedence, and within that in the order of the text.
pub fn declarations(
    principal: &Node,
    extensions: Extensions,
    host: &mut dyn Host,
) -> Result<Vec<Declaration>> {
    let mut modules = Modules {
        host,
        extensions,
        open: Vec::new(),
        count: 0,
        next_precedence: 0,
        declarations: Vec::new(),
    };
    modules.import(principal)?;
    Ok(modules.declarations)
}

/// The root element of a module: that of its document, or the one that has an `id` there.
pub fn root_of(document: &Node, id: Option<&str>) -> Result<Node> {
    let has_id = |element: &Node| {
        element.attributes().any(|attribute| {
            (attribute.is_id() || attribute.local_name() == "id") && Some(&*attribute.value()) == id
        })
    };
    let found = document
        .axis(Axis::Descendant, &const { NodeTest::of(Kind::Element) })
        .find(|element| id.is_none() || has_id(element));
    found.ok_or_else(|| {
        Error::new("XTSE0165", format_args!("no element has the id {}", id.unwrap_or_default()))
    })
}

impl Modules<'_> {
    /// A module and those that it includes share a precedence, above all that they import.
    fn import(&mut self, root: &Node) -> Result<()> {
        let (lowest, mut declared) = (self.next_precedence, Vec::new());
        self.include(root, &mut declared)?;
        let precedence = self.next_precedence;
        self.next_precedence += 1;
        self.declarations.extend(declared.into_iter().map(|element| Declaration {
            element,
            precedence,
            imports: lowest..precedence,
        }));
        Ok(())
    }

    fn include(&mut self, root: &Node, declared: &mut Vec<Element>) -> Result<()> {
        let Some(root) = Element::root(root.clone(), self.extensions)? else { return Ok(()) };
        if root.is("package") {
            return Err(Error::unsupported("xsl:package").at(&root.node));
        } else if !root.is("stylesheet") && !root.is("transform") {
            if root.is_xslt() || root.node.attribute(NAMESPACE, "version").is_none() {
                return Err(root.error(
                    "XTSE0150",
                    format_args!("this is no stylesheet: its root is <{}>", root.title()),
                ));
            }
            declared.push(root);
            return Ok(());
        }
        root.check("version! id input-type-annotations")?;
        // This comes first, since a `use-when` may name it.
        if let Some(flag) = root
            .node
            .elements()
            .filter(|node| node.uri() == NAMESPACE)
            .find_map(|element| element.attribute("", "static"))
        {
            return Err(Error::unsupported("a static variable or parameter").at(&flag));
        }
        self.open.push((root.node.tree_uri().clone(), root.node.offset()));
        for child in root.children()? {
            match child {
                Child::Text(text, _) if trim(&text).is_empty() => {}
                Child::Text(_, node) => {
                    return Err(Error::new("XTSE0120", "text cannot stand between declarations").at(&node));
                }
                Child::Element(element) if element.is("import") => {
                    self.load(&element).and_then(|module| self.import(&module))?
                }
                Child::Element(element) if element.is("include") => {
                    self.load(&element).and_then(|module| self.include(&module, declared))?
                }
                Child::Element(element) if element.is_xslt() => declared.push(element),
                Child::Element(element) if element.node.uri().is_empty() => {
                    return Err(element.error(
                        "XTSE0130",
                        format_args!("<{}> needs a namespace to stand between declarations", element.title()),
                    ));
                }
                Child::Element(_) => {}
            }
        }
        self.open.pop();
        Ok(())
    }

    fn load(&mut self, reference: &Element) -> Result<Node> {
        reference.check("href!")?;
        reference.parts(&[])?;
        let uri =
            crate::uri::resolve(&reference.token("href").unwrap_or_default(), &reference.site().base_uri);
        self.count += 1;
        let (file, id) = uri.split_once('#').map_or((&*uri, None), |(file, id)| (file, Some(id)));
        let module = match self.count {
            ..=MOST_MODULES => self.host.module(file).and_then(|document| root_of(&document, id)),
            _ => Err(Error::plain(format_args!("the modules pass the limit of {MOST_MODULES}"))),
        };
        match module.map_err(|error| error.at(&reference.node))? {
            module if self.open.contains(&(module.tree_uri().clone(), module.offset())) => {
                Err(reference.error("XTSE0180", "a module cannot import or include itself"))
            }
            module => Ok(module),
        }
    }
}
