//! Which puzzles to keep, by what they are, and in which order.

mod condition;
mod field;
mod order;
mod symmetry;
mod value;

pub use condition::Condition;
pub use field::{Field, Stage, Subject, date_of};
pub use order::{SortKey, SortValues};
pub use symmetry::Fingerprint;

use crate::model::DateOrder;
use crate::model::setting::{settings, value};

value!(Condition);
value!(SortKey, List);

settings! {
    /// Chooses and orders the puzzles of an output or a check. The default keeps all, as they come.
    ///
    /// The fields apply in the order in which they stand here.
    ///
    /// ```
    /// use gridpress::{Format, Press, RenderOptions};
    ///
    /// let mut press = Press::new(RenderOptions::new(Format::Sdm));
    /// press.query.conditions.push("status=unique".parse()?);
    /// press.query.sort.push("-clues".parse()?);
    /// press.query.limit = Some(1);
    ///
    /// let (pack, mut best) = (".....14..2.3....\n1234341.........\n2....14..2.3....\n", Vec::new());
    /// press.transform(pack.as_bytes(), &mut best, &mut Vec::new())?;
    /// assert_eq!(best, b"2000014002030000\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug, Default)]
    #[non_exhaustive]
    pub struct Query in "Choosing" {
        /// Keep only the puzzles that pass, as in `grade=easy,medium` or `'date<=today'`.
        ///
        /// The fields are grade, rating, status, size, clues, rules, number, id, name, collection, author, level and
        /// date. The operators are =, !=, <, <=, > and >=. Of several tests, all must hold.
        pub conditions: Vec<Condition> => "where", value: "TEST";
        /// Drop a puzzle that repeats an earlier one, even in disguise.
        pub distinct: bool => "distinct";
        /// Order by these fields, as in `grade,-date`; a minus descends.
        pub sort: Vec<SortKey> => "sort", value: "FIELDS";
        /// Keep no more than so many.
        pub limit: Option<u64> => "limit", value: "N";
        /// Number the puzzles by their place in the output.
        pub renumber: bool => "renumber";
        /// How to read a puzzle's date such as 03/04/2026.
        pub date_order: Option<DateOrder> => "date-order", value: "ORDER", default: "it is an error";
    }
}

impl Query {
    /// Whether it keeps every puzzle in its place, with its number.
    pub(crate) const fn is_empty(&self) -> bool {
        self.conditions.is_empty()
            && !self.distinct
            && self.sort.is_empty()
            && self.limit.is_none()
            && !self.renumber
    }

    /// Whether it puts the puzzles into an order other than that of their dates.
    pub(crate) fn has_own_order(&self) -> bool {
        self.sort.first().is_some_and(|key| key.field != Field::Date)
    }

    /// How much must be known of a puzzle that is kept.
    pub(crate) fn needs(&self) -> Stage {
        let fields =
            self.conditions.iter().map(Condition::field).chain(self.sort.iter().map(|key| key.field));
        fields.map(Field::needs).max().unwrap_or(Stage::Read)
    }
}

/// Why a text is no [`Condition`] or [`SortKey`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// Puzzles have no field of this name.
    #[error("there is no field \"{0}\"; the fields are {fields}", fields = Field::ALL.map(|(_, name)| name).join(", "))]
    UnknownField(String),
    /// The text is not a field, an operator and a value.
    #[error("expected a field, then one of = != < <= > >=, then a value")]
    Form,
    /// The field cannot be compared with the value, for this cause.
    #[error("{0}")]
    Value(String),
}
