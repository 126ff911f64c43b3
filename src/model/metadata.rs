/// A string that is cheap to copy.
pub type Text = ecow::EcoString;

/// What a source says about a puzzle, in its own words. Each text derefs to a `str`, and is made with `into`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metadata {
    /// The puzzle's own name or title.
    pub name: Option<Text>,
    /// The name of the group that it belongs to.
    pub collection: Option<Text>,
    /// Who made it.
    pub author: Option<Text>,
    /// Its stated difficulty.
    pub level: Option<Text>,
    /// When it is published.
    pub date: Option<Text>,
    /// What its source knows it by.
    pub id: Option<Text>,
    /// The outermost of the collections that lie in each other.
    pub(crate) pack: Option<Text>,
}

/// The fields of [`Metadata`], in its order. Where a source states one, the reader calls that a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Name,
    Collection,
    Author,
    Level,
    Date,
    Id,
}

impl Label {
    pub const ALL: [Self; 6] =
        [Self::Name, Self::Collection, Self::Author, Self::Level, Self::Date, Self::Id];
}

/// Indexed by [`Label`].
pub type LabelTexts = [Option<Text>; Label::Id as usize + 1];

impl Metadata {
    pub(crate) fn new([name, collection, author, level, date, id]: LabelTexts, pack: Option<Text>) -> Self {
        Self { name, collection, author, level, date, id, pack }
    }

    pub(crate) const fn texts(&self) -> [&Option<Text>; 6] {
        [&self.name, &self.collection, &self.author, &self.level, &self.date, &self.id]
    }

    pub(crate) const fn texts_mut(&mut self) -> [&mut Option<Text>; 6] {
        let Self { name, collection, author, level, date, id, .. } = self;
        [name, collection, author, level, date, id]
    }

    /// Those that are present, each with the name of its field, and the id first.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let mut fields = self.texts();
        fields.rotate_right(1);
        let names = ["id", "name", "collection", "author", "level", "date"];
        names.into_iter().zip(fields).filter_map(|(name, text)| Some((name, text.as_deref()?)))
    }
}
