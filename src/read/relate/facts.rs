//! What a source says about its puzzles: their labels, their rules and how their cells are listed.

use std::borrow::Cow;

use crate::model::{CLASSIC_CELLS, Label, LabelTexts, Rules, Text};
use crate::read::grid::{Clue, RegionMap, size_for};
use crate::read::mapping::{Layout, string};
use crate::read::options::CellOrder;
use crate::read::vocabulary::{Role, Variants, hinted_variant, names_exact_size, order_named, truth_of};

/// A value of `variant` with more words is a sentence about the rules, and not the name of one.
const MOST_WORDS_IN_VARIANT: usize = 5;
/// A box is no wider or taller than this. A larger number is a length on a screen.
const LARGEST_BOX_SIDE: usize = Rules::MAX_SIZE / 2;
/// A short description stands in for a missing name.
const LONGEST_DESCRIPTION: usize = 60;

#[derive(Clone)]
pub enum Fact {
    Label(Label, Text),
    Description(Text),
    /// The day on which a puzzle was made, which stands in for that of its publication.
    Created(Text),
    /// A field for the date that is empty, as of a puzzle that is not scheduled yet.
    NoDate,
    Variants(Variants),
    /// Cages and the other constraints that are listed cell by cell.
    Clues(Vec<Clue>),
    Regions(RegionMap),
    Boxes {
        width: Option<usize>,
        height: Option<usize>,
    },
    /// `is_exact` if the name can mean nothing else, unlike `width` or `order`.
    Size {
        size: usize,
        is_exact: bool,
    },
    Order(CellOrder),
    Base(u8),
}

impl Fact {
    /// What an attribute, a key, a column or an element with only text says.
    pub fn of(role: Role, name: &str, value: &str) -> Option<Self> {
        let value = value.trim();
        let number = |text: &str| text.trim().parse::<usize>().ok();
        let pair = || value.split_once(['x', 'X', '×']).and_then(|(a, b)| number(a).zip(number(b)));
        let side = || number(value).filter(|side| (2..=LARGEST_BOX_SIDE).contains(side));
        let is_on = || truth_of(value).unwrap_or(true);
        Some(match role {
            Role::Name => Self::label(Label::Name, value)?,
            Role::Collection => Self::label(Label::Collection, value)?,
            Role::Author => Self::label(Label::Author, value)?,
            Role::Level => Self::label(Label::Level, value)?,
            Role::Date if truth_of(value) == Some(true) => return None,
            Role::Date => Self::label(Label::Date, value).unwrap_or(Self::NoDate),
            Role::Created => Self::Created(label_text(Label::Date, value)?),
            Role::Id => Self::label(Label::Id, value)?,
            Role::Description if (1..=LONGEST_DESCRIPTION).contains(&value.len()) => {
                Self::Description(Text::from(&*one_line(value)))
            }
            Role::Size => match number(value).or_else(|| Some(pair()?.0)) {
                Some(size @ Rules::MIN_SIZE..=Rules::MAX_SIZE) => {
                    Self::Size { size, is_exact: names_exact_size(name) }
                }
                _ => Self::Order(order_named(value)?),
            },
            Role::Base => Self::Base(value.parse().ok().filter(|&base| base <= 1)?),
            Role::BoxWidth => Self::Boxes { width: Some(side()?), height: None },
            Role::BoxHeight => Self::Boxes { width: None, height: Some(side()?) },
            Role::Box => {
                pair().map(|(width, height)| Self::Boxes { width: Some(width), height: Some(height) })?
            }
            Role::Regions if value.len() >= string::SHORTEST => Self::regions(name, value),
            Role::Diagonal => Self::Variants(Variants { diagonals: Some(is_on()), ..Variants::default() }),
            Role::Hyper => Self::Variants(Variants { hyper: Some(is_on()), ..Variants::default() }),
            Role::Unsupported | Role::Cages if is_on() => Self::Variants(Variants::implied_by(name)),
            Role::Kind | Role::Variant if !value.is_empty() => Self::Variants(variants(role, value)?),
            _ => return None,
        })
    }

    pub fn label(label: Label, value: &str) -> Option<Self> {
        // A killer's `<key>` may be its solution, which a title would give away.
        let is_solution =
            value.len() >= CLASSIC_CELLS && value.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
        label_text(label, value).filter(|_| !is_solution).map(|text| Self::Label(label, text))
    }

    pub fn regions(name: &str, map: &str) -> Self {
        Self::Regions(RegionMap::new(name, map))
    }

    /// Whether it makes a puzzle other than classic, or says how the cells of such a rule are counted.
    pub fn is_rule(&self) -> bool {
        match self {
            Self::Variants(variants) => variants.has_effect(),
            other => matches!(other, Self::Clues(_) | Self::Regions(_) | Self::Base(_)),
        }
    }

    /// Equal for facts of which a later one replaces an earlier one.
    pub const fn topic(&self) -> usize {
        const FIRST: usize = Label::Id as usize + 1;
        match self {
            Self::Label(label, _) => *label as usize,
            Self::Description(_) => FIRST,
            Self::Variants(_) => FIRST + 1,
            Self::Regions(_) => FIRST + 2,
            Self::Boxes { width: Some(_), .. } => FIRST + 3,
            Self::Boxes { .. } => FIRST + 4,
            Self::Size { .. } => FIRST + 5,
            Self::Order(_) => FIRST + 6,
            Self::Created(_) => FIRST + 7,
            Self::NoDate => FIRST + 8,
            Self::Clues(_) => FIRST + 9,
            Self::Base(_) => FIRST + 10,
        }
    }

    pub const TOPICS: usize = Self::Base(0).topic() + 1;

    /// Notes what it says about the size and the base, which are needed before cells can be placed.
    pub fn add_to(&self, layout: &mut Layout) {
        match *self {
            Self::Size { size, .. } => layout.size = Some(size),
            Self::Regions(RegionMap { square: Ok(ref rules), .. }) => layout.size = Some(rules.size()),
            Self::Boxes { width: Some(width), height: Some(height) }
                if size_for(width.saturating_mul(height).saturating_pow(2)).is_some() =>
            {
                layout.size = Some(width * height)
            }
            Self::Base(base) => layout.base = Some(base),
            _ => {}
        }
    }
}

/// A label on one line. `None` if it says nothing.
pub fn label_text(label: Label, value: &str) -> Option<Text> {
    tidy_label(label, value).map(|text| Text::from(&*text))
}

/// The same without a copy, if it needs no change.
#[inline(always)]
pub fn tidy_label(label: Label, value: &str) -> Option<Cow<'_, str>> {
    let text = if label == Label::Date { date_text(value)? } else { one_line(value) };
    (!text.is_empty()).then_some(text)
}

fn date_text(value: &str) -> Option<Cow<'_, str>> {
    match value.parse::<i64>() {
        // As in `published="true"`.
        _ if truth_of(value).is_some() => None,
        // Milliseconds since 1970, unless the digits spell a year, month, day and time.
        Ok(milliseconds @ 100_000_000_000..10_000_000_000_000) if !is_compact_time(value) => {
            let moment = jiff::Timestamp::from_millisecond(milliseconds).ok()?;
            Some(jiff::tz::Offset::UTC.to_datetime(moment).date().to_string().into())
        }
        _ => Some(one_line(value)),
    }
}

/// A rule is applied only if a value is wholly a list of rule names. A `variant` that is not refuses its puzzle,
/// and a `type` that only mentions a rule gets a warning.
fn variants(role: Role, value: &str) -> Option<Variants> {
    let mentioned = || hinted_variant(value).filter(|_| !value.contains('/')).map(Variants::mentioning);
    Variants::listed(value).or_else(|| match role {
        Role::Variant if truth_of(value).is_some() || value.contains("://") => None,
        Role::Variant if value.split_whitespace().count() <= MOST_WORDS_IN_VARIANT => {
            Some(Variants::unsupported(&one_line(value)))
        }
        Role::Variant => Variants::in_prose(value).or_else(mentioned),
        _ => mentioned(),
    })
}

/// With one space between its words, and none around them.
#[inline(always)]
fn one_line(text: &str) -> Cow<'_, str> {
    let mut last = b' ';
    let is_tidy = |byte: u8| (std::mem::replace(&mut last, byte) > b' ' && byte == b' ') | (byte > b' ');
    if text.bytes().all(is_tidy) && last > b' ' {
        text.into()
    } else {
        text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").into()
    }
}

/// As in `202405061200`. Read as milliseconds, that would be in 1976.
fn is_compact_time(digits: &str) -> bool {
    digits.len() == 12 && (digits.starts_with("19") || digits.starts_with("20"))
}

/// The sum of the facts that apply to a puzzle.
#[derive(Clone, Default)]
pub struct Stated {
    pub labels: LabelTexts,
    /// See [`Fact::Created`] and [`Fact::NoDate`].
    pub created: Option<Text>,
    pub is_unscheduled: bool,
    /// A variant that a name or title mentions.
    pub hint: Option<&'static str>,
    /// What the size may be, and what it must be.
    pub size: Option<u8>,
    pub exact_size: Option<u8>,
    pub rules: Option<Box<StatedRules>>,
}

#[derive(Clone, Default)]
pub struct StatedRules {
    pub variants: Variants,
    pub clues: Vec<Clue>,
    pub regions: Option<RegionMap>,
    pub box_width: Option<usize>,
    pub box_height: Option<usize>,
    pub order: Option<CellOrder>,
    pub base: Option<u8>,
}

impl StatedRules {
    /// Takes in a later fact, if that is about the rules or the cells.
    pub fn add(&mut self, fact: &Fact) {
        match fact {
            Fact::Variants(variants) => self.variants.add(variants),
            Fact::Clues(clues) => self.clues.extend_from_slice(clues),
            Fact::Regions(regions) => self.regions = Some(regions.clone()),
            Fact::Boxes { width, height } => {
                (self.box_width, self.box_height) = (width.or(self.box_width), height.or(self.box_height))
            }
            Fact::Order(order) => self.order = Some(*order),
            Fact::Base(base) => self.base = Some(*base),
            Fact::Label(..) | Fact::Description(_) | Fact::Created(_) | Fact::NoDate | Fact::Size { .. } => {}
        }
    }
}

impl Stated {
    /// Takes in a later fact of the same element.
    pub fn add(&mut self, fact: &Fact) {
        match fact {
            Fact::Label(label, text) => self.labels[*label as usize] = Some(text.clone()),
            Fact::Description(_) => {}
            Fact::Created(text) => self.created = Some(text.clone()),
            Fact::NoDate => self.is_unscheduled = true,
            &Fact::Size { size, is_exact } => {
                self.size = Some(size as u8);
                self.exact_size = self.size.filter(|_| is_exact).or(self.exact_size);
            }
            Fact::Variants(_)
            | Fact::Clues(_)
            | Fact::Regions(_)
            | Fact::Boxes { .. }
            | Fact::Order(_)
            | Fact::Base(_) => self.rules.get_or_insert_default().add(fact),
        }
    }

    /// The day of creation serves as the date, unless the input `has_dates` of publication: then it is unscheduled.
    pub fn final_labels(&self, has_dates: bool) -> LabelTexts {
        let mut labels = self.labels.clone();
        let date = &mut labels[Label::Date as usize];
        *date = date.take().or(self.created.clone().filter(|_| !has_dates));
        labels
    }

    /// Fills the gaps from what is said further out.
    pub fn inside(mut self, outer: &Self) -> Self {
        let is_undated = self.is_unscheduled && self.labels[Label::Date as usize].is_none();
        add_outer_labels(&mut self.labels, outer.labels.each_ref());
        self.labels[Label::Date as usize].take_if(|_| is_undated);
        (self.size, self.exact_size) = (self.size.or(outer.size), self.exact_size.or(outer.exact_size));
        self.created = self.created.or_else(|| outer.created.clone());
        let is_complete = self.rules.as_ref().is_some_and(|rules| rules.variants.is_complete);
        self.hint = self.hint.or(outer.hint).filter(|_| !is_complete);
        if let Some(outer) = &outer.rules {
            let rules = self.rules.get_or_insert_default();
            if !is_complete {
                let inner = std::mem::replace(&mut rules.variants, outer.variants.clone());
                rules.variants.add(&inner);
                rules.clues.splice(..0, outer.clues.iter().cloned());
            }
            let has_layout = is_complete || rules.box_width.or(rules.box_height).is_some();
            rules.regions = rules.regions.take().or_else(|| outer.regions.clone().filter(|_| !has_layout));
            rules.box_width = rules.box_width.or(outer.box_width);
            rules.box_height = rules.box_height.or(outer.box_height);
            rules.order = rules.order.or(outer.order);
            rules.base = rules.base.or(outer.base);
        }
        self
    }
}

/// Fills the gaps in inner labels from outer ones. Where both have a name, the outer name is the collection.
pub fn add_outer_labels(inner: &mut LabelTexts, outer: [&Option<Text>; 6]) {
    let [name, collection, ..] = inner;
    if name.is_some() && collection.is_none() && name != outer[Label::Name as usize] {
        collection.clone_from(outer[Label::Name as usize]);
    }
    for (inner, outer) in inner.iter_mut().zip(outer).filter(|(inner, _)| inner.is_none()) {
        inner.clone_from(outer);
    }
}
