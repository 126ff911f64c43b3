//! Which element a table replaces, and what the table takes over from it.

use super::host::{Host, reveal_of};
use crate::model::{GridRole, Medium, Span, WrittenGrid};
use crate::read::lexicon::{Role, local_name, role_of};
use crate::render::embed::{Surroundings, Vocabulary, is_among};
use crate::render::html::{Dialect, Kept};
use crate::rewrite::outline::{Attribute, Node, Outline};
use crate::rewrite::slot::Slot;

/// The attributes by which an element is found, shown, or left out of an edition.
const KEPT_ATTRIBUTES: &str = "id xml:id hidden lang xml:lang arch audience condition conformance deliveryTarget os \
    otherprops platform product props rev revision security specific-use userlevel vendor xreflabel";
/// A longer value of a `data-` attribute could be a grid.
const LONGEST_DATUM: usize = 15;
const TABLES: &str = "table informaltable tgroup simpletable array";
const ROWS: &str = "tr row strow sthead";
/// As in `<pre><code>`.
const CODE_BLOCKS: &str = "pre p programlisting literallayout screen";
const CODE: &str = "code samp tt kbd literal computeroutput";

/// An element that stands for one grid.
pub struct Carrier<'a> {
    pub node: Node<'a>,
    /// The local names of the elements from the root to it, in lower case.
    pub names: Vec<String>,
    is_solution: bool,
}

fn plain_name(node: Node<'_>) -> String {
    local_name(node.name()).to_ascii_lowercase()
}

/// Whether a table has a title or a footer in its rows. The names of rows and columns say nothing.
fn has_row_of_words(table: Node<'_>) -> bool {
    let is_word = |word: &str| word.chars().count() > 2 && !matches!(role_of(word), Role::Row | Role::Column);
    let has_words =
        |cell| Slot::text_of(cell).flat().text.split(|symbol: char| !symbol.is_alphabetic()).any(is_word);
    let rows = || table.descendants().filter(|&inner| is_among(ROWS, &plain_name(inner)));
    is_among(TABLES, &plain_name(table)) && rows().flat_map(Node::children).any(has_words)
}

fn is_code_block(node: Node<'_>) -> bool {
    is_among(CODE_BLOCKS, &plain_name(node))
        && node.children().len() == 1
        && node.children().all(|child| is_among(CODE, &plain_name(child)))
        && node.gaps().all(|gap| node.source().text(gap).trim().is_empty())
}

/// The element that holds just a grid, or why there is none.
fn element_of<'a>(outline: &'a Outline<'a>, grid: &WrittenGrid) -> Result<Node<'a>, &'static str> {
    let start = grid.element.ok_or(match grid.range.medium {
        Medium::Lines { .. } => "it stands among other text",
        Medium::Elements => "its element holds other puzzles too",
    })?;
    let node = outline
        .at(start)
        .ok()
        .filter(|node| !node.span().is_empty())
        .ok_or("it comes from an entity or another file")?;
    let has_content = || !(node.is_leaf() && Slot::text_of(node).value().is_empty());
    if grid.attribute.is_some()
        && (grid.role != GridRole::Givens || (node.role() != Role::Puzzle && has_content()))
    {
        return Err("it is in an attribute of an element that has other content");
    }
    Ok(node.parent().filter(|&parent| is_code_block(parent)).unwrap_or(node))
}

impl<'a> Carrier<'a> {
    fn new(node: Node<'a>, grid: &WrittenGrid) -> Self {
        let mut names: Vec<String> = node.lineage().map(plain_name).collect();
        names.reverse();
        Self { node, names, is_solution: grid.role == GridRole::Solution }
    }

    /// An element that is named for the grid goes whole, as in `<puzzle><title/><givens/></puzzle>`. If it is part
    /// of the document's structure, or hides one of the `answers`, only what is further in is replaced.
    pub fn of(
        outline: &'a Outline<'a>,
        grid: &WrittenGrid,
        answers: &[Node<'_>],
        host: &Host,
    ) -> Result<Self, &'static str> {
        let role = if grid.role == GridRole::Givens { Role::Puzzle } else { Role::Solution };
        // As `<killer>` and `<samurai>` are.
        let is_named = |own: Role| own == role || (role, own) == (Role::Puzzle, Role::Unsupported);
        let holders = grid.holders.iter().filter_map(|holder| outline.at(holder.span.start).ok());
        let mut carrier = element_of(outline, grid).map(|node| Self::new(node, grid));
        for holder in holders.filter(|holder| is_named(holder.role()) && !holder.span().is_empty()) {
            let outer = Self::new(holder, grid);
            let is_enough = |inner: &Self| {
                let hides = |&answer: &Node<'_>| {
                    reveal_of(answer, &inner.node.span())
                        .is_some_and(|reveal| holder.span().contains(&reveal.span().start))
                };
                (outer.vocabulary().is_structure(outer.name()) || answers.iter().any(hides))
                    && inner.place(host).is_ok()
            };
            if !carrier.as_ref().is_ok_and(is_enough) {
                carrier = Ok(outer);
            }
        }
        carrier
    }

    pub fn name(&self) -> &str {
        &self.names[self.names.len() - 1]
    }

    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of(&self.names)
    }

    fn root(&self) -> &'a str {
        self.node.lineage().last().unwrap_or(self.node).name()
    }

    /// That of the root, with its colon.
    pub fn prefix(&self) -> &'a str {
        self.root().find(':').map_or("", |colon| &self.root()[..=colon])
    }

    pub fn has_row_of_words(&self) -> bool {
        has_row_of_words(self.node)
    }

    /// The bytes that a table replaces, and what the table must know of them. Fails with the cause.
    pub fn place(&self, host: &Host) -> Result<(Span, Surroundings), String> {
        let (Self { node, names, .. }, vocabulary) = (self, self.vocabulary());
        if self.has_row_of_words() {
            return Err("its table has a row of words too".into());
        } else if let Some(id) = node.descendants().find_map(|inner| host.target_in(inner)) {
            return Err(format!("a link leads to \"{id}\" inside it"));
        } else if is_among("workbook document document-content svg", &names[0]) {
            return Err("this kind of document has none of the tables that can be written".into());
        }
        // Only HTML5 has links around blocks.
        let link =
            names[..names.len() - 1].iter().find(|&name| name == "a" && host.dialect == Dialect::Older);
        let fit = link.map_or_else(|| vocabulary.fit(names, !node.content().is_empty()), |link| Err(link));
        let fit = fit.map_err(|name| format!("<{name}> cannot hold one"))?;
        // Only an unprefixed parent of XHTML's own is sure to have the right default namespace.
        let is_native = |parent: Node<'_>| {
            !parent.name().contains(':')
                && (vocabulary.is_structure(parent.name()) || host.dialect != Dialect::Unknown)
        };
        let parent = if fit.keeps_element { Some(*node) } else { node.parent() };
        let surroundings = Surroundings {
            vocabulary,
            fit,
            prefix: self.prefix().into(),
            dialect: host.dialect,
            needs_namespace: !(self.root().eq_ignore_ascii_case("html") && parent.is_some_and(is_native)),
            kept: if fit.keeps_element { Kept::default() } else { self.kept() },
        };
        Ok((if fit.keeps_element { node.content() } else { node.span() }, surroundings))
    }

    fn kept(&self) -> Kept {
        let is_table = self.name() == "table" && self.vocabulary() == Vocabulary::Html;
        let is_html = self.node.source().syntax == crate::model::Syntax::Html;
        let pair = |Attribute { name, text, .. }| {
            (if is_html { name.to_ascii_lowercase() } else { name.to_owned() }, text.to_owned())
        };
        let attributes: Vec<(String, String)> = self.node.attributes().into_iter().map(pair).collect();
        // The looks of a `pre` would not suit a table, but those of a solution may be what hides it.
        let look = |wanted: &str| {
            attributes
                .iter()
                .find(|(name, _)| name == wanted && (is_table || self.is_solution))
                .map(|(_, text)| text.clone())
        };
        let is_kept = |(name, text): &&(String, String)| {
            let is_datum = name.strip_prefix("data-").is_some_and(|key| {
                !is_among("size box regions rules grids cages houses odd even", key)
                    && text.len() <= LONGEST_DATUM
            });
            is_among(KEPT_ATTRIBUTES, name) || (is_table && (is_among("title summary", name) || is_datum))
        };
        let caption = self.node.children().find(|&child| is_table && plain_name(child) == "caption");
        Kept {
            attributes: attributes.iter().filter(is_kept).cloned().collect(),
            class: look("class"),
            style: look("style"),
            caption: caption.map(|caption| caption.text().replace("\r\n", "\n")),
        }
    }
}
