//! An XSLT 3.0 processor without schemas, which writes the bytes that Saxon-HE 12.5 writes.
//!
//! ```text
//! modules -> compile -> Stylesheet -> Run -> result trees -> serialize -> bytes
//! ```
//!
//! Each instruction is compiled once, to a closure. Nothing here knows about Sudoku, opens a file or
//! prints: files and messages go through a [`Host`], and further functions come from the caller.
//! Compile and run inside [`on_large_stack`](crate::xpath::limits::on_large_stack), to have room to recurse.

mod calls;
mod code;
mod compile;
mod functions;
mod instructions;
mod pattern;
mod rules;
mod run;
mod serialize;
mod sink;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

pub use compile::evaluate;
pub use serialize::{Charset, ItemMethod, Method, Serialization};

use crate::xpath::functions::Table;
use crate::xpath::{
    Environment, Error, FunctionType, Item, Memo, Name, NameTest, Node, Rank, Result, Sequence, SequenceType,
    Stack, Text,
};
use calls::{ContextItem, Function, Parameter, TailCall, Template, Tunnel};
use code::Instruction;
use functions::{Accumulations, Accumulator, DecimalFormat, Ids, Index, Key};
use rules::Mode;

pub const NAMESPACE: &str = "http://www.w3.org/1999/XSL/Transform";

/// Further functions, each table with its namespace.
pub type Extensions = &'static [(&'static str, Table)];

/// Says of an element's name whether its children that are only white space are dropped.
pub type Strips<'a> = &'a dyn Fn(&Name) -> bool;

/// The world outside the processor. URIs are absolute.
pub trait Host {
    fn module(&mut self, uri: &str) -> Result<Node>;

    fn document(&mut self, uri: &str, strips: Strips<'_>) -> Result<Node>;

    fn text(&mut self, uri: &str, encoding: Option<&str>) -> Result<String>;

    /// A document from its text.
    fn parse(&mut self, text: &str, base_uri: &str) -> Result<Node>;

    /// The URIs of the resources in a collection.
    fn collection(&mut self, uri: &str) -> Result<Vec<String>>;

    /// The value of a parameter that is needed to compile the stylesheet.
    fn static_parameter(&mut self, _name: &Name) -> Result<Option<Sequence>> {
        Ok(None)
    }

    /// A value for a global parameter that the invocation has none for. It is asked for when it is first read.
    fn parameter(&mut self, _name: &Name) -> Result<Option<Sequence>> {
        Ok(None)
    }

    /// Whether environment variables are hidden, and result documents forbidden.
    fn is_confined(&self) -> bool {
        true
    }

    /// A place in a stylesheet that is out of scope. The last such place is the error that compiling ends with.
    fn refusal(&mut self, _error: &Error) {}

    /// A line from `xsl:message` or `trace()`.
    fn message(&mut self, text: &str);
}

/// A compiled stylesheet, with all that it imports and includes. Its parts refer to each other by number.
#[derive(Default)]
pub struct Stylesheet {
    templates: Vec<Template>,
    named_templates: HashMap<Name, usize>,
    /// The unnamed mode is the first.
    modes: Vec<Mode>,
    initial_mode: usize,
    functions: Vec<Function>,
    signatures: Rc<Signatures>,
    accumulators: HashMap<Name, Accumulator>,
    /// What `xsl:global-context-item` says.
    context_item: ContextItem,
    globals: Vec<Global>,
    attribute_sets: Vec<Vec<Framed<Instruction>>>,
    keys: Vec<(Name, Key)>,
    decimal_formats: HashMap<Option<Name>, DecimalFormat>,
    outputs: HashMap<Option<Name>, Serialization>,
    character_maps: HashMap<Name, serialize::CharacterMap>,
    /// `xsl:strip-space` and `xsl:preserve-space`. The first test that a name passes decides.
    spaces: Vec<(NameTest, bool)>,
    extensions: Extensions,
}

/// The number and the types of each function, by its name and arity.
#[derive(Clone, Default)]
struct Signatures {
    numbers: HashMap<(Name, usize), usize>,
    types: Vec<Rc<FunctionType>>,
}

/// Something that runs in a frame of its own, with this many slots.
struct Framed<T> {
    inner: T,
    slots: usize,
}

struct Global {
    binding: Framed<Parameter>,
    is_parameter: bool,
    uses_focus: bool,
    /// The other globals that its own expression reads.
    reads: Vec<usize>,
}

/// How a transformation starts.
#[derive(Default)]
pub struct Invocation {
    pub source: Option<Node>,
    pub template: Option<Name>,
    pub mode: Option<Name>,
    pub parameters: Vec<(Name, Sequence)>,
    /// Serialization parameters that win over `xsl:output`.
    pub serialization: Vec<(String, String)>,
    /// What the `href` of a result document is relative to.
    pub output_uri: String,
    /// Whether `xsl:assert` is obeyed.
    pub checks_assertions: bool,
    /// Whether the results stay trees or items, and get no bytes.
    pub keeps_items: bool,
}

/// A document that a transformation made.
pub struct Output {
    /// `None` for the principal one.
    pub uri: Option<String>,
    pub bytes: Vec<u8>,
    items: Sequence,
}

impl Stylesheet {
    /// `principal` is the document that the user names. With an `id`, the stylesheet is embedded in it.
    pub fn compile(
        principal: &Node,
        id: Option<&str>,
        extensions: Extensions,
        host: &mut dyn Host,
    ) -> Result<Self> {
        compile::stylesheet(&compile::root_of(principal, id)?, extensions, host)
    }

    /// Nothing is written here, so a transformation that fails leaves nothing behind.
    pub fn transform(&self, invocation: &Invocation, host: &mut dyn Host) -> Result<Vec<Output>> {
        Run::new(self, invocation, host).transform()
    }

    pub fn strips(&self, element: &Name) -> bool {
        self.spaces.iter().find(|(test, _)| test.accepts(Some(element))).is_some_and(|&(_, strips)| strips)
    }

    /// What its `xsl:output` says.
    pub fn serialization(&self) -> Serialization {
        self.outputs.get(&None).cloned().unwrap_or_default()
    }

    /// The `xsl:function` elements that are in force, after imports and overrides, each with its name.
    pub fn functions(&self) -> impl Iterator<Item = (&Name, &Node)> {
        self.functions.iter().map(|function| (&function.name, &function.element))
    }

    fn global_named(&self, name: &Name) -> Option<usize> {
        self.globals.iter().position(|global| global.binding.inner.name == *name)
    }

    /// The `xsl:variable` or `xsl:param` element that is in force for a name.
    pub fn variable(&self, name: &Name) -> Option<&Node> {
        self.global_named(name).map(|index| &self.globals[index].binding.inner.element)
    }

    /// The type of a global parameter, if there is such a parameter.
    pub fn parameter(&self, name: &Name) -> Option<Option<&SequenceType>> {
        let global = &self.globals[self.global_named(name)?];
        global.is_parameter.then_some(global.binding.inner.wanted.as_ref())
    }

    /// Whether a global parameter has a default that does not depend on the source.
    pub fn has_fixed_default(&self, name: &Name) -> bool {
        let parameter = self.global_named(name).filter(|&index| self.globals[index].is_parameter);
        let Some(parameter) = parameter else { return false };
        let (mut waiting, mut seen) = (vec![parameter], HashSet::default());
        while let Some(global) = waiting.pop() {
            waiting.extend(self.globals[global].reads.iter().filter(|&&other| seen.insert(other)));
            if self.globals[global].uses_focus {
                return false;
            }
        }
        true
    }

    /// Has other code answer the calls of a function with one parameter.
    pub fn replace_function(
        &mut self,
        name: &Name,
        body: impl Fn(&mut Run<'_>, &[Item]) -> Result<Sequence> + 'static,
    ) {
        let is_it = |function: &&mut Function| function.name == *name && function.parameters.len() == 1;
        if let Some(function) = self.functions.iter_mut().find(is_it) {
            function.body.inner = Box::new(move |run, _, out| {
                let argument = run.stack().get(0).cloned().unwrap_or_default();
                out.append(body(run, &argument)?)
            });
        }
    }

    /// Whether anything but the root of the source could matter. If in doubt, it says yes.
    pub fn looks_at_source(&self) -> bool {
        let mut waiting: Vec<usize> = self.modes[self.initial_mode].templates_for_any_document().collect();
        // Each of those runs only if the one before passes the document on.
        let Some(last) = waiting.iter().position(|&template| !self.templates[template].passes_on) else {
            return true;
        };
        waiting.truncate(last + 1);
        let mut reached = waiting.clone();
        while let Some(template) = waiting.pop() {
            for &callee in &self.templates[template].callees {
                if self.templates[callee].passes_on {
                    return true;
                } else if !reached.contains(&callee) {
                    reached.push(callee);
                    waiting.push(callee);
                }
            }
        }
        reached.iter().any(|&template| self.templates[template].uses_focus)
            || self.globals.iter().any(|global| global.uses_focus)
    }

    fn mode_named(&self, name: Option<&Name>) -> Option<usize> {
        name.map_or(Some(self.initial_mode), |name| {
            self.modes.iter().position(|mode| mode.name.as_ref() == Some(name))
        })
    }
}

/// The state of one transformation.
pub struct Run<'a> {
    stylesheet: &'a Stylesheet,
    invocation: &'a Invocation,
    host: &'a mut dyn Host,
    stack: Stack,
    current: Current,
    /// A call that the innermost template or function has left to its caller.
    tail_call: Option<TailCall>,
    globals: Vec<GlobalValue>,
    /// By URI, so that reading a file twice gives the same nodes.
    documents: HashMap<String, Node>,
    /// By key and tree. `None` while it is being built.
    indexes: HashMap<(Name, u64), Option<Rc<Index>>>,
    /// For each `xsl:number`, the node that it counted last and its number.
    counts: HashMap<Rank, (Node, usize)>,
    /// For each tree, its number and those of its nodes, as `generate-id()` gives them.
    ids: HashMap<u64, (usize, Ids)>,
    memo: Memo,
    /// What a pattern's step with positions selects, by the step's address and its origin.
    selections: HashMap<(usize, Rank), Vec<Rank>>,
    accumulations: Accumulations,
    outputs: Vec<Output>,
}

/// What an instruction sets for all that runs inside it.
#[derive(Default)]
struct Current {
    mode: usize,
    /// The number of the template rule in that mode.
    rule: Option<usize>,
    tunnel: Tunnel,
    group: Option<Group>,
    merge: Option<MergeGroup>,
    /// The URI of the innermost `xsl:result-document`.
    output_uri: Option<Text>,
    /// What `regex-group()` gives.
    captures: Vec<Text>,
    /// Whether a variable or function is being evaluated, in which no result document may start.
    is_temporary: bool,
}

/// What `current-group()` and `current-grouping-key()` give.
#[derive(Clone)]
struct Group {
    members: Sequence,
    /// A group that a pattern starts or ends has none.
    key: Option<Sequence>,
}

/// What `current-merge-group()` and `current-merge-key()` give.
struct MergeGroup {
    /// The name of each source, with its items in the group.
    sources: Vec<(Text, Sequence)>,
    key: Sequence,
}

#[derive(Clone)]
enum GlobalValue {
    Unread,
    Evaluating,
    Known(Sequence),
}
