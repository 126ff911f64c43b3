//! What a function takes, and what its body is given.

use super::{
    Array, Collation, Environment, Focus, Item, Map, Name, Namespaces, Node, Result, Sequence, SequenceType,
    Text,
};

/// The body of a function that calls others.
pub type HigherBody = fn(&mut dyn Environment, &Call<'_>) -> Result<Sequence>;

pub const MOST_ARGUMENTS: usize = 5;

pub type Body = fn(&Call<'_>) -> Result<Sequence>;

pub struct Signature {
    pub name: &'static str,
    pub parameters: Vec<Parameter>,
    pub result: SequenceType,
}

pub struct Parameter {
    pub wanted: SequenceType,
    pub default: Option<&'static str>,
}

/// The arguments of a function, and where it is called.
pub struct Call<'a> {
    pub arguments: &'a [Sequence; MOST_ARGUMENTS],
    pub site: &'a Site,
    pub focus: Focus<'a>,
}

impl Call<'_> {
    #[inline]
    pub fn item(&self, index: usize) -> Option<&Item> {
        self.arguments[index].first()
    }

    /// An empty sequence counts as `""`.
    #[inline]
    pub fn text(&self, index: usize) -> &str {
        self.item(index).and_then(Item::as_text).map_or("", |text| text)
    }

    #[inline]
    pub fn node(&self, index: usize) -> Option<&Node> {
        self.item(index)?.as_node()
    }

    /// An empty sequence counts as NaN.
    #[inline]
    pub fn double(&self, index: usize) -> f64 {
        self.item(index).map_or(f64::NAN, Item::to_double)
    }

    pub fn integer(&self, index: usize) -> i64 {
        if let Some(Item::Integer(value)) = self.item(index).map(Item::primitive) {
            *value
        } else {
            self.double(index) as i64
        }
    }

    pub fn map(&self, index: usize) -> Option<&Map> {
        if let Some(Item::Map(map)) = self.item(index) { Some(map) } else { None }
    }

    /// For an argument that the signature gives as one array.
    pub fn array(&self, index: usize) -> &Array {
        if let Some(Item::Array(array)) = self.item(index) {
            array
        } else {
            unreachable!("the argument is an array")
        }
    }

    /// Calls the function that is an argument.
    pub fn apply<const N: usize>(
        &self,
        index: usize,
        env: &mut dyn Environment,
        arguments: [Sequence; N],
    ) -> Result<Sequence> {
        self.arguments[index][0].call(env, arguments.into())
    }

    /// Without that argument, it is the default one.
    #[inline]
    pub fn collation(&self, index: usize) -> Result<Collation> {
        match self.item(index) {
            None => Ok(self.site.collation),
            Some(_) => Collation::named(&crate::uri::resolve(self.text(index), &self.site.base_uri)),
        }
    }

    /// A name that is given as a string, such as that of a key.
    pub fn name(&self, index: usize, default_uri: &str, code: &str) -> Result<Name> {
        self.site.namespaces.resolve(self.text(index), default_uri).map_err(|error| error.recoded(code))
    }

    /// The first and last position that `substring` and `subsequence` keep.
    pub fn span(&self) -> (f64, f64) {
        let rounded = |index: usize| (self.double(index) + 0.5).floor();
        (rounded(1), if self.item(2).is_some() { rounded(1) + rounded(2) - 1.0 } else { f64::MAX })
    }
}

/// What an expression inherits from where it is written.
#[derive(Clone, Default)]
pub struct Site {
    pub namespaces: Namespaces,
    /// The namespace of element names without a prefix.
    pub default_uri: Text,
    pub base_uri: Text,
    pub collation: Collation,
    /// Empty for the codepoint collation.
    pub collation_uri: Text,
    /// Whether XPath 1.0's looser rules apply.
    pub is_compatible: bool,
}
