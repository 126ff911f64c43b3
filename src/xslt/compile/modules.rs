//! Follows `xsl:import` and `xsl:include`, and lists the declarations of all modules.

use std::ops::Range;
use std::rc::Rc;

use super::element::{Element, Statics};
use crate::xpath::{
    Axis, Collation, Error, Kind, Node, NodeTest, Result, Sequence, Text, deep_equal, fail, trim,
};
use crate::xslt::{Host, NAMESPACE};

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
    statics: &'a Rc<Statics>,
    /// For each static value, how many imports away from the principal module it is declared.
    static_depths: Vec<usize>,
    depth: usize,
    /// The URI and offset of the modules that are being read, to catch one that imports itself.
    open: Vec<(Text, usize)>,
    count: usize,
    next_precedence: u32,
    declarations: Vec<Declaration>,
}

/// The declarations by ascending precedence, and within that in the order of the text.
pub fn declarations(
    principal: &Node,
    statics: &Rc<Statics>,
    host: &mut dyn Host,
) -> Result<Vec<Declaration>> {
    let mut modules = Modules {
        host,
        statics,
        static_depths: Vec::new(),
        depth: 0,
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
        .axis(Axis::DescendantOrSelf, &const { NodeTest::of(Kind::Element) })
        .find(|element| id.is_none() || has_id(element));
    found.ok_or_else(|| {
        Error::new("XTSE0165", format_args!("no element has the id {}", id.unwrap_or_default()))
    })
}

impl Modules<'_> {
    /// A module and those that it includes share a precedence, above all that they import.
    fn import(&mut self, root: &Node) -> Result<()> {
        let (lowest, mut declared) = (self.next_precedence, Vec::new());
        self.depth += 1;
        self.include(root, &mut declared)?;
        self.depth -= 1;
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
        let Some(root) = Element::root(root.clone(), self.statics)? else { return Ok(()) };
        if !root.is("stylesheet") && !root.is("transform") && !root.is("package") {
            if root.is_xslt() || root.node.attribute(NAMESPACE, "version").is_none() {
                return Err(root.error(
                    "XTSE0150",
                    format_args!("this is no stylesheet: its root is <{}>", root.title()),
                ));
            }
            declared.push(root);
            return Ok(());
        }
        root.check(if root.is("package") {
            "version! id input-type-annotations name package-version declared-modes"
        } else {
            "version! id input-type-annotations"
        })?;
        self.open.push((root.node.tree_uri().clone(), root.node.offset()));
        // One at a time, since each `use-when` sees the static variables before it.
        for node in root.node.children() {
            if node.kind() == Kind::Text && !trim(&node.value()).is_empty() {
                return Err(Error::new("XTSE0120", "text cannot stand between declarations").at(&node));
            }
            if node.kind() != Kind::Element {
                continue;
            }
            match Element::inside(&root.inherited, node)? {
                Some(element) if element.is("import") => {
                    self.load(&element).and_then(|module| self.import(&module))?
                }
                Some(element) if element.is("include") => {
                    self.load(&element).and_then(|module| self.include(&module, declared))?
                }
                Some(element) if element.is_xslt() => {
                    if (element.is("variable") || element.is("param")) && element.flag("static", false)? {
                        self.add_static(&element).map_err(|error| error.at(&element.node))?;
                    }
                    declared.push(element)
                }
                Some(element) if element.node.uri().is_empty() => {
                    let cause =
                        format!("<{}> needs a namespace to stand between declarations", element.title());
                    return Err(element.error("XTSE0130", cause));
                }
                _ => {}
            }
        }
        self.open.pop();
        Ok(())
    }

    fn add_static(&mut self, element: &Element) -> Result<()> {
        let (name, wanted) = (element.name()?, element.declared_type()?);
        element.parts(&[])?;
        let supplied = element.is("param").then(|| self.host.static_parameter(&name)).transpose()?.flatten();
        let value = match (supplied, element.attribute("select"), &wanted) {
            (Some(value), ..) => value,
            _ if element.flag("required", false)? => {
                fail!("XTDE0050", "the static parameter ${name} is required")
            }
            (None, Some(select), _) => {
                element.evaluate(&select.value(), self.host).map_err(|error| error.at(&select))?
            }
            (None, None, wanted) => wanted.as_ref().map_or("".into(), |_| Sequence::Empty),
        };
        let value = wanted
            .map_or(Ok(value.clone()), |wanted| wanted.convert(value))
            .map_err(|error| error.recoded("XTTE0590"))?;
        let mut values = self.statics.values.borrow_mut();
        match values.iter().position(|(known, _)| *known == name) {
            // What a module imports gives way to what it has said before.
            Some(earlier) if self.static_depths[earlier] < self.depth => {}
            Some(earlier) if !deep_equal(&values[earlier].1, &value, Collation::Codepoint)? => {
                fail!("XTSE3450", "the static variable ${name} already has another value")
            }
            Some(_) => {}
            None => {
                values.push((name, value));
                self.static_depths.push(self.depth);
            }
        }
        Ok(())
    }

    fn load(&mut self, reference: &Element) -> Result<Node> {
        reference.check("href!")?;
        reference.check_empty()?;
        let uri =
            crate::uri::resolve(&reference.token("href").unwrap_or_default(), &reference.site().base_uri);
        self.count += 1;
        let (file, id) = uri.split_once('#').map_or((&*uri, None), |(file, id)| (file, Some(id)));
        let module = match self.count {
            ..=MOST_MODULES => self.host.module(file).and_then(|document| root_of(&document, id)),
            _ => Err(Error::plain(format_args!("the modules pass the limit of {MOST_MODULES}"))),
        };
        let module = module.map_err(|error| error.at(&reference.node))?;
        if self.open.contains(&(module.tree_uri().clone(), module.offset())) {
            let code = if reference.is("import") { "XTSE0210" } else { "XTSE0180" };
            return Err(reference.error(code, "a module cannot import or include itself"));
        }
        Ok(module)
    }
}
