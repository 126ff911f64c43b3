//! Where each vocabulary has room for a table. Each list is of element names, with spaces between them.

/// The vocabularies that have tables of their own. Any other document gets XHTML's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vocabulary {
    Html,
    Docbook,
    Dita,
    Jats,
}

/// What an element can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    Table,
    /// No table, but a paragraph that holds one.
    Paragraph,
    /// It is a table, so only its rows are replaced.
    Rows,
}

struct Grammar {
    /// The elements with each kind of room.
    tables: &'static str,
    paragraphs: &'static str,
    rows: &'static str,
    /// Those that hold no table, nor do any unknown elements in them.
    closed: &'static str,
    /// Those that a puzzle is usually written in. Their parent is of the vocabulary too, so it must be listed above.
    carriers: &'static str,
    paragraph: &'static str,
}

const HTML: Grammar = Grammar {
    tables: "article aside blockquote body dd details div figure html li main section td th \
        entry example listitem sidebar",
    paragraphs: "",
    rows: "",
    closed: "abbr acronym address b bdo big button caption cite code dfn dl dt em h1 h2 h3 h4 h5 h6 head i kbd label \
        legend ol option p pre q samp select small span strong sub summary sup svg table tbody textarea tfoot thead \
        title tr tt u ul var",
    carriers: "",
    paragraph: "",
};

const DOCBOOK: Grammar = Grammar {
    tables: "answer appendix article blockquote callout caution chapter example figure footnote glossdef important \
        informalexample informalfigure listitem note para partintro preface procedure qandadiv qandaset question \
        refsect1 refsect2 refsect3 refsection refsynopsisdiv sect1 sect2 sect3 sect4 sect5 section sidebar \
        simplesect step tip topic warning",
    paragraphs: "abstract acknowledgements caption colophon dedication epigraph highlights legalnotice textobject",
    rows: "",
    closed: "articleinfo attribution bookinfo bridgehead emphasis entry formalpara info itemizedlist link literal \
        literallayout mediaobject member orderedlist phrase programlisting quote row screen seg seglistitem simpara \
        simplelist subtitle tbody td term th title titleabbrev variablelist varlistentry",
    carriers: "code computeroutput emphasis informaltable literal literallayout para phrase programlisting screen simpara \
        synopsis table userinput",
    paragraph: "para",
};

const DITA: Grammar = Grammar {
    tables: "abstract body bodydiv choice conbody context dd div example glossdef info itemgroup li lq note p pd postreq \
        prereq refbody refbodydiv refsyn result section sectiondiv stepresult steps-informal stepsection stepxmp \
        tutorialinfo",
    paragraphs: "chdesc desc entry fig figgroup fn propdesc stentry",
    rows: "",
    closed: "b cmd codeblock codeph dl dlentry dt i lines navtitle ol ph pre prolog q row screen shortdesc sl sli step \
        strow tbody title u ul xref",
    carriers: "b codeblock codeph lines msgblock p ph pre screen simpletable table tt userinput",
    paragraph: "p",
};

const JATS: Grammar = Grammar {
    tables: "answer app bio body boxed-text disp-quote explanation fig floats-group named-book-part-body notes option p \
        question sec supplementary-material",
    paragraphs: "abstract ack caption def fn list-item speech statement td th",
    rows: "table-wrap",
    closed: "alternatives array article-title bold code front italic label list monospace preformat table tbody term \
        title tr",
    carriers: "array bold code monospace p preformat table",
    paragraph: "p",
};

const DOCBOOK_ROOTS: &str =
    "appendix article book chapter part preface refentry sect1 sect2 section set simplesect topic";
const DITA_ROOTS: &str = "concept dita glossentry reference task topic troubleshooting";
const JATS_ROOTS: &str = "article book book-part-wrapper";
/// Their roots share names, so an element on the way to the puzzle tells them apart.
const ONLY_IN_DITA: &str = "body conbody glossdef refbody shortdesc taskbody troublebody";
const ONLY_IN_JATS: &str = "back body book-back book-body floats-group front";
/// DocBook has no table with a title anywhere inside these.
const WITHOUT_TITLES: &str = "caption example figure footnote informalexample informalfigure textobject";

pub fn is_among(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == name)
}

/// How a table takes the place of an element.
#[derive(Clone, Copy)]
pub struct Fit {
    /// Whether the element belongs to the document's structure, so that only its content is replaced.
    pub keeps_element: bool,
    pub room: Room,
    pub may_have_title: bool,
}

impl Vocabulary {
    /// From the names on the way from the root to a puzzle.
    pub fn of(path: &[String]) -> Self {
        let is = |roots: &str, marks: &str| {
            is_among(roots, &path[0]) && path.iter().any(|name| is_among(marks, name))
        };
        match () {
            () if is(DITA_ROOTS, ONLY_IN_DITA) => Self::Dita,
            () if is(JATS_ROOTS, ONLY_IN_JATS) => Self::Jats,
            () if is_among(DOCBOOK_ROOTS, &path[0]) => Self::Docbook,
            () => Self::Html,
        }
    }

    const fn grammar(self) -> Grammar {
        match self {
            Self::Html => HTML,
            Self::Docbook => DOCBOOK,
            Self::Dita => DITA,
            Self::Jats => JATS,
        }
    }

    pub const fn paragraph(self) -> &'static str {
        self.grammar().paragraph
    }

    pub fn is_carrier(self, name: &str) -> bool {
        is_among(self.grammar().carriers, name)
    }

    /// Whether an element is there for other blocks, and so outlasts its puzzle.
    pub fn is_structure(self, name: &str) -> bool {
        self.room_in(name).is_some() && name != self.paragraph()
    }

    fn room_in(self, name: &str) -> Option<Room> {
        let Grammar { tables, paragraphs, rows, .. } = self.grammar();
        let rooms = [(tables, Room::Table), (paragraphs, Room::Paragraph), (rows, Room::Rows)];
        rooms.into_iter().find_map(|(list, room)| is_among(list, name).then_some(room))
    }

    /// For the last element of a path. Fails with the name of an element that is in the way.
    pub fn fit(self, path: &[String], has_content: bool) -> Result<Fit, &str> {
        let is_closed = |name: &&String| is_among(self.grammar().closed, name);
        let (element, outer) = path.split_last().ok_or("")?;
        let may_have_title = self != Self::Docbook || !path.iter().any(|name| is_among(WITHOUT_TITLES, name));
        let fit = |keeps_element, room| Ok(Fit { keeps_element, room, may_have_title });
        let room_beside = outer.last().and_then(|parent| self.room_in(parent));
        let is_lone_paragraph = element == self.paragraph() && room_beside != Some(Room::Table);
        // DocBook's tables do not nest, whatever its DTD lets through.
        if let Some(cell) = outer.iter().find(|name| self == Self::Docbook && is_among("entry td th", name)) {
            return Err(cell);
        }
        match (self.room_in(element).filter(|_| has_content), room_beside) {
            _ if element == "tgroup" && self != Self::Html => fit(false, Room::Rows),
            (Some(room), _) if self.is_structure(element) || is_lone_paragraph => fit(true, room),
            _ if self != Self::Html && !self.is_carrier(element) && is_closed(&element) => Err(element),
            (_, Some(room)) => fit(false, room),
            _ if self.is_carrier(element) => Err(outer.last().unwrap_or(element)),
            _ => {
                let mut unknown = outer.iter().rev().take_while(|name| self.room_in(name).is_none());
                unknown.find(is_closed).map_or(fit(false, Room::Table), |host| Err(host))
            }
        }
    }
}
