//! The atomic types of XML Schema, and how they derive from each other.

use std::fmt;

use crate::xpath::{Name, Result, fail, uris};

/// Declares each type with its name and the type that it restricts.
macro_rules! atomic_types {
    ($($variant:ident $name:literal < $base:ident,)*) => {
        /// The order matters twice: the dates and times stand together, and the last four are in the order
        /// of promotion, so that of two, arithmetic gives the later.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum AtomicType { $($variant,)* }

        const TYPES: &[(AtomicType, &str, AtomicType)] = &[$((AtomicType::$variant, $name, AtomicType::$base),)*];
    };
}

atomic_types! {
    Any "anyAtomicType" < Any,
    Error "error" < Any,
    Untyped "untypedAtomic" < Any,
    String "string" < Any,
    NormalizedString "normalizedString" < String,
    Token "token" < NormalizedString,
    Language "language" < Token,
    NameToken "NMTOKEN" < Token,
    Name "Name" < Token,
    NcName "NCName" < Name,
    Id "ID" < NcName,
    IdRef "IDREF" < NcName,
    Entity "ENTITY" < NcName,
    AnyUri "anyURI" < Any,
    Boolean "boolean" < Any,
    QName "QName" < Any,
    Notation "NOTATION" < Any,
    HexBinary "hexBinary" < Any,
    Base64Binary "base64Binary" < Any,
    DateTime "dateTime" < Any,
    DateTimeStamp "dateTimeStamp" < DateTime,
    Date "date" < Any,
    Time "time" < Any,
    YearMonth "gYearMonth" < Any,
    Year "gYear" < Any,
    MonthDay "gMonthDay" < Any,
    Month "gMonth" < Any,
    Day "gDay" < Any,
    Duration "duration" < Any,
    YearMonthDuration "yearMonthDuration" < Duration,
    DayTimeDuration "dayTimeDuration" < Duration,
    NonPositiveInteger "nonPositiveInteger" < Integer,
    NegativeInteger "negativeInteger" < NonPositiveInteger,
    Long "long" < Integer,
    Int "int" < Long,
    Short "short" < Int,
    Byte "byte" < Short,
    NonNegativeInteger "nonNegativeInteger" < Integer,
    PositiveInteger "positiveInteger" < NonNegativeInteger,
    UnsignedLong "unsignedLong" < NonNegativeInteger,
    UnsignedInt "unsignedInt" < UnsignedLong,
    UnsignedShort "unsignedShort" < UnsignedInt,
    UnsignedByte "unsignedByte" < UnsignedShort,
    Numeric "numeric" < Any,
    Integer "integer" < Decimal,
    Decimal "decimal" < Numeric,
    Float "float" < Numeric,
    Double "double" < Numeric,
}

impl AtomicType {
    pub fn named(name: &Name) -> Result<Self> {
        match TYPES.iter().find(|(_, local, _)| name.is(uris::SCHEMA, local)) {
            Some(&(found, ..)) => Ok(found),
            None => fail!("XPST0051", "there is no atomic type {name}"),
        }
    }

    /// The type of each item of a list type, such as `xs:NMTOKENS`.
    pub fn listed_by(name: &Name) -> Option<Self> {
        let lists = [("NMTOKENS", Self::NameToken), ("IDREFS", Self::IdRef), ("ENTITIES", Self::Entity)];
        lists.into_iter().find(|(local, _)| name.is(uris::SCHEMA, local)).map(|(_, item)| item)
    }

    /// Whether it is another type, or derives from that.
    #[inline]
    pub fn is_a(self, other: Self) -> bool {
        self == other || (self != Self::Any && TYPES[self as usize].2.is_a(other))
    }

    pub fn is_numeric(self) -> bool {
        self.is_a(Self::Numeric)
    }

    /// Whether its values are dates, times or parts of a date.
    pub fn is_moment(self) -> bool {
        (Self::DateTime..=Self::Day).contains(&self)
    }

    /// Whether its values have a year, a month and a day.
    pub const fn has_whole_date(self) -> bool {
        matches!(self, Self::DateTime | Self::DateTimeStamp | Self::Date)
    }

    /// Whether its values are moments that have an order, which those of `xs:gYear` and its like do not.
    pub const fn is_ordered_moment(self) -> bool {
        self.has_whole_date() || matches!(self, Self::Time)
    }

    /// Whether a value can have this very type.
    pub const fn is_concrete(self) -> bool {
        !matches!(self, Self::Any | Self::Notation)
    }

    /// The least and the greatest value of a restricted integer. `None` is no bound.
    pub fn bounds(self) -> (Option<i128>, Option<i128>) {
        let signed = |bits: u32| (Some(-(1 << (bits - 1))), Some((1 << (bits - 1)) - 1));
        let unsigned = |bits: u32| (Some(0), Some((1 << bits) - 1));
        match self {
            Self::NonPositiveInteger => (None, Some(0)),
            Self::NegativeInteger => (None, Some(-1)),
            Self::NonNegativeInteger => (Some(0), None),
            Self::PositiveInteger => (Some(1), None),
            Self::Long => signed(64),
            Self::Int => signed(32),
            Self::Short => signed(16),
            Self::Byte => signed(8),
            Self::UnsignedLong => unsigned(64),
            Self::UnsignedInt => unsigned(32),
            Self::UnsignedShort => unsigned(16),
            Self::UnsignedByte => unsigned(8),
            _ => (None, None),
        }
    }
}

impl fmt::Display for AtomicType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "xs:{}", TYPES[*self as usize].1)
    }
}
