//! Where a result came from, said without naming any path, since a manifest is published with its folder.

use std::fmt;
use std::path::Path;

use xxhash_rust::xxh64::xxh64;

use crate::uri::percent_encoded;

/// A hash of the relative path from the output folder to a file or folder, such as `../in/may`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PathDigest(u64);

impl PathDigest {
    pub fn of(path: &Path) -> Self {
        Self(xxh64(percent_encoded(path).as_bytes(), 0))
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Origin {
    /// Of the source, and then of each folder around it. Empty if there is not just one source, as for an index.
    digests: Vec<PathDigest>,
    /// Whether the result is part of a site, and so goes when a later build of that site does not make it.
    pub is_site: bool,
}

impl Origin {
    /// `../in/may/a.xml` lies in `../in/may`, `../in` and `..`.
    pub fn of(path: &Path) -> Self {
        let folders = path.ancestors().take_while(|part| part.file_name().is_some()).filter_map(Path::parent);
        Self { digests: std::iter::once(path).chain(folders).map(PathDigest::of).collect(), is_site: false }
    }

    pub fn in_site(self, is_site: bool) -> Self {
        Self { is_site, ..self }
    }

    pub fn source(&self) -> Option<PathDigest> {
        self.digests.first().copied()
    }

    /// From the source's own outwards.
    pub fn folders(&self) -> &[PathDigest] {
        self.digests.get(1..).unwrap_or_default()
    }

    /// Reads what it is displayed as.
    pub fn parse(text: &str) -> Option<Self> {
        let (digests, is_site) = text.strip_suffix("site").map_or((text, false), |digests| (digests, true));
        let digests =
            digests.split_whitespace().map(|digest| u64::from_str_radix(digest, 16).ok().map(PathDigest));
        Some(Self { digests: digests.collect::<Option<_>>()?, is_site })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digests = self.digests.iter().map(|PathDigest(digest)| format!("{digest:016x}"));
        f.write_str(&digests.chain(self.is_site.then(|| "site".to_owned())).collect::<Vec<_>>().join(" "))
    }
}
