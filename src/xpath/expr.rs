//! A parsed expression, and what can be said of it before it runs.

use std::cmp::Ordering;
use std::ops::BitOr;
use std::rc::Rc;

use super::call::{Body, HigherBody, Signature, Site};
use super::value::{Comparison, Operator};
use super::{
    AtomicType, Axis, Collation, Error, FunctionType, Item, ItemType, Name, Node, NodeTest, Sequence,
    SequenceType, Text,
};

/// An expression, with the place that its errors are reported at.
#[derive(Clone)]
pub struct Expression(pub Rc<(Expr, Option<Node>)>);

pub enum Expr {
    Constant(Sequence),
    ContextItem,
    Position,
    Last,
    Root,
    /// An error that waits until it is reached.
    Failure(Error),
    /// A slot in the current frame.
    Local(usize),
    Global(usize),
    Step(Box<Step>),
    /// A path from `/` or a global variable that reads nothing else that can change, with a number that no other has.
    FixedPath(u64, Box<Expr>),
    Filter(Box<(Expr, Predicate)>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// `a, b, c`
    List(Vec<Expr>),
    /// `concat()` and `||`
    Concat(Vec<Expr>),
    Call(Box<FunctionCall>),
    /// A function that the caller of this module defines and runs, such as an `xsl:function`.
    UserCall {
        function: usize,
        arguments: Vec<Expr>,
        is_tail: bool,
    },
    /// `function($a) {…}` and `name#1`
    Closure(Rc<Closure>),
    /// `$f(a, ?)`. With a `?` for an argument, it gives a function that takes the rest.
    DynamicCall(Box<Expr>, Vec<Option<Expr>>),
    /// `map {a: b}`
    MapOf(Vec<[Expr; 2]>),
    /// `[a, b]`
    ArrayOf(Vec<Expr>),
}

/// A function that is written in an expression. It runs in a frame like the one that it was written in.
pub struct Closure {
    pub name: Option<Name>,
    pub signature: Rc<FunctionType>,
    /// The slots of its parameters, and of the variables around it that it reads.
    pub parameters: Vec<usize>,
    pub captured: Vec<usize>,
    pub frame_size: usize,
    pub body: Expr,
}

pub enum Unary {
    Minus,
    Plus,
    InstanceOf(Box<SequenceType>),
    TreatAs(Box<SequenceType>),
    /// What `as` does, with the code of its error.
    Convert(Box<SequenceType>, &'static str),
    Cast(Box<Cast>),
    Castable(Box<Cast>),
    /// What XPath 1.0 does where it wants one item, one string or one number.
    First,
    FirstAsString,
    FirstAsNumber,
    /// `array {a}`
    ArrayOfItems,
    /// `?*`
    AllValues,
    /// Makes strings compare as they do in a collation.
    Fold(Collation),
}

pub struct Cast {
    pub target: AtomicType,
    pub allows_empty: bool,
    /// Whether the target is a list of such values, as `xs:NMTOKENS` is.
    pub is_list: bool,
    pub site: Rc<Site>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    Or,
    And,
    /// `eq`
    Value(Comparison),
    /// `=`, and whether it follows XPath 1.0.
    General(Comparison, bool),
    /// `is`, `<<` and `>>`
    Order(Ordering),
    To,
    /// The same for one who looks at few of its items, so that it may be longer than memory has room for.
    LongRange,
    Arithmetic(Operator),
    Set(SetOperator),
    /// `/`
    Path,
    /// `!`
    Map,
    /// `?`
    Lookup,
    /// Each of these binds a slot to the left side, or to each of its items, for the right side.
    Let(u32),
    For(u32),
    Some(u32),
    Every(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetOperator {
    Union,
    Intersect,
    Except,
}

pub struct Step {
    pub axis: Axis,
    pub test: NodeTest,
    pub predicates: Vec<Predicate>,
}

/// The predicates differ in how many items must be looked at.
pub enum Predicate {
    /// The same for every item, as `[3]`, `[$i]` and `[last()]` are.
    Fixed(Expr),
    /// `[position() < $n]`, where the limit is the same for every item.
    /// The flag says whether the comparison follows XPath 1.0.
    Bound(Comparison, Expr, bool),
    /// It depends on the item, but not on its position, as `[@id]` does.
    Test(Expr),
    General(Expr),
}

pub struct FunctionCall {
    pub signature: Rc<Signature>,
    pub callee: Callee,
    pub arguments: Vec<Expr>,
    pub site: Rc<Site>,
}

#[derive(Clone, Copy)]
pub enum Callee {
    Pure(Body),
    Higher(HigherBody),
    /// One that needs the state of a run, by the number that the [`Scope`](super::Scope) gave it.
    Hosted(usize),
}

/// The parts of the focus that an expression reads.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Uses {
    pub item: bool,
    pub position: bool,
    pub size: bool,
}

impl BitOr for Uses {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            item: self.item | other.item,
            position: self.position | other.position,
            size: self.size | other.size,
        }
    }
}

impl Expression {
    pub fn new(expr: Expr, place: Option<Node>) -> Self {
        Self(Rc::new((expr, place)))
    }

    pub fn expr(&self) -> &Expr {
        &self.0.0
    }
}

impl Expr {
    pub fn binary(operator: Binary, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// For one who takes its items one at a time, or only some of them.
    pub fn taken_in_parts(self) -> Self {
        if let Self::Binary(Binary::To, sides) = self { Self::Binary(Binary::LongRange, sides) } else { self }
    }

    /// What a path starts from.
    pub fn start(&self) -> &Self {
        if let Self::Binary(Binary::Path, sides) = self { sides[0].start() } else { self }
    }

    /// Only the first item, as XPath 1.0 takes it.
    pub fn first(self) -> Self {
        Self::unary(Unary::First, self)
    }

    /// For `concat()` and `string-join()`: what they join, and the separator, since Saxon wraps each piece on its own.
    /// Any other expression comes back as it is.
    pub fn into_pieces(self) -> (Self, Option<Text>) {
        match self {
            Self::Concat(parts) if parts.iter().any(|part| !matches!(part, Self::Constant(_))) => (
                Self::List(parts.into_iter().map(|part| Self::Concat(vec![part])).collect()),
                Some(Text::new()),
            ),
            Self::Call(mut call) if call.signature.name == "string-join" => match &call.arguments[1] {
                Self::Constant(Sequence::One(Item::String(separator))) => {
                    let separator = separator.clone();
                    let strings = call.signature.parameters[0].wanted.clone();
                    (call.arguments.swap_remove(0).converted(strings, "XPTY0004"), Some(separator))
                }
                _ => (Self::Call(call), None),
            },
            other => (other, None),
        }
    }

    pub fn converted(self, wanted: SequenceType, code: &'static str) -> Self {
        match self {
            Self::Constant(value) if wanted.accepts(&value) => Self::Constant(value),
            _ => Self::unary(Unary::Convert(wanted.into(), code), self),
        }
    }

    pub(super) fn unary(operator: Unary, operand: Self) -> Self {
        match (&operator, operand) {
            (Unary::FirstAsNumber, Self::Constant(value)) => {
                Self::Constant(value.first().map_or(f64::NAN, Item::to_double).into())
            }
            (
                Unary::FirstAsString,
                text @ (Self::Constant(Sequence::One(Item::String(_))) | Self::Concat(_)),
            ) => text,
            (_, operand) => Self::Unary(operator, Box::new(operand)),
        }
    }

    pub fn uses(&self) -> Uses {
        let all = |parts: &[Self]| parts.iter().map(Self::uses).fold(Uses::default(), Uses::bitor);
        match self {
            Self::Constant(_) | Self::Failure(_) | Self::Local(_) | Self::Global(_) => Uses::default(),
            Self::ContextItem | Self::Root | Self::Step(_) => Uses { item: true, ..Uses::default() },
            Self::Position => Uses { position: true, ..Uses::default() },
            Self::Last => Uses { size: true, ..Uses::default() },
            // A predicate, and the right side of a path, have a focus of their own.
            Self::Filter(filter) => filter.0.uses(),
            Self::Binary(Binary::Path | Binary::Map, sides) => sides[0].uses(),
            Self::Unary(_, operand) | Self::FixedPath(_, operand) => operand.uses(),
            Self::Binary(_, sides) => all(&sides[..]),
            Self::If(parts) => all(&parts[..]),
            Self::List(parts) | Self::Concat(parts) | Self::UserCall { arguments: parts, .. } => all(parts),
            // The function that it finds may read the focus.
            Self::Call(call) if call.signature.name == "function-lookup" => {
                Uses { item: true, position: true, size: true }
            }
            Self::Call(call) => all(&call.arguments),
            Self::Closure(closure) => closure.name.as_ref().map(|_| closure.body.uses()).unwrap_or_default(),
            Self::DynamicCall(function, arguments) => {
                arguments.iter().flatten().map(Self::uses).fold(function.uses(), Uses::bitor)
            }
            Self::MapOf(entries) => all(entries.as_flattened()),
            Self::ArrayOf(members) => all(members),
        }
    }

    /// Whether its value could be a number, which as a predicate would mean a position.
    fn may_be_number(&self) -> bool {
        match self {
            Self::Step(_) | Self::Root | Self::Concat(_) => false,
            Self::Unary(Unary::InstanceOf(_) | Unary::Castable(_), _) => false,
            Self::Filter(filter) => filter.0.may_be_number(),
            Self::FixedPath(_, path) => path.may_be_number(),
            Self::Binary(Binary::Path | Binary::Map | Binary::Let(_) | Binary::For(_), sides) => {
                sides[1].may_be_number()
            }
            Self::Binary(operator, _) => {
                matches!(operator, Binary::To | Binary::LongRange | Binary::Arithmetic(_) | Binary::Lookup)
            }
            Self::Call(call) => match call.signature.result.item {
                ItemType::Atomic(atomic) => atomic.is_numeric() || atomic == AtomicType::Any,
                ItemType::Any => true,
                _ => false,
            },
            _ => true,
        }
    }

    /// Marks the calls that end the expression, where `allows` says so of their function.
    pub fn mark_tail_calls(&mut self, allows: &dyn Fn(usize) -> bool) {
        match self {
            Self::UserCall { function, is_tail, .. } => *is_tail = allows(*function),
            Self::If(parts) => parts[1..].iter_mut().for_each(|branch| branch.mark_tail_calls(allows)),
            Self::Binary(Binary::Let(_), sides) => sides[1].mark_tail_calls(allows),
            Self::List(parts) => parts.last_mut().into_iter().for_each(|last| last.mark_tail_calls(allows)),
            _ => {}
        }
    }
}

impl Predicate {
    pub fn new(expr: Expr) -> Self {
        let is_fixed = |expr: &Expr| !expr.uses().item && !expr.uses().position;
        match expr {
            _ if is_fixed(&expr) => Self::Fixed(expr),
            Expr::Binary(operator @ (Binary::General(comparison, _) | Binary::Value(comparison)), sides)
                if matches!(sides[0], Expr::Position) && is_fixed(&sides[1]) =>
            {
                let [_, limit] = *sides;
                Self::Bound(comparison, limit, operator == Binary::General(comparison, true))
            }
            _ if expr.uses().position || expr.uses().size || expr.may_be_number() => Self::General(expr),
            _ => Self::Test(expr),
        }
    }
}
