/// What to do with a folder, beyond rendering each file in it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FolderOptions {
    /// Writes a file for each puzzle.
    pub split: bool,
    /// Adds `index.html`, which links the results. Modern pages and shells then link to it and to each other.
    ///
    /// With an index or a feed, the folder is a site. Its theme is then [`Modern`](crate::Theme::Modern) unless another
    /// is set, and its earlier pages are removed if this run does not make them. If a source cannot be read, it stays as it was.
    pub index: bool,
    /// Removes the earlier results of this run's inputs that this run does not make, unless they were edited.
    pub prune: bool,
    /// With [`split`](Self::split): what each file is called, without its extension. `{number}`, `{id}`,
    /// `{name}`, `{date}` and `{grade}` stand for those of its puzzle. Puzzles that would share a name are refused.
    pub file_name: Option<String>,
    /// The address at which the folder is published. With it, `feed.xml` lists the results in Atom.
    pub feed: Option<String>,
}

impl FolderOptions {
    pub(super) const fn is_site(&self) -> bool {
        self.index || self.feed.is_some()
    }
}
