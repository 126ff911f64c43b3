use std::path::Path;

/// Extensions that promise something which gridpress does not write.
const FOREIGN_EXTENSIONS: &[&str] = &[
    "avif", "bmp", "doc", "docx", "eps", "epub", "fods", "gif", "gz", "jpeg", "jpg", "ods", "odt", "png",
    "pptx", "ps", "rtf", "sdk", "sdx", "svgz", "tex", "tif", "tiff", "toml", "tsv", "webp", "xls", "xlsx",
    "yaml", "yml", "zip",
];

/// The kinds of output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A page, in one of the [`Theme`](crate::Theme)s.
    #[default]
    Html,
    /// A result document for further processing. It reads back as input.
    Xml,
    /// One JSON object for each puzzle.
    Jsonl,
    /// The solution and the status, one line for each puzzle.
    Line,
    /// A figure, or a sheet of figures.
    Svg,
    /// The input document, with each puzzle replaced by its grid.
    Embed,
    /// A pack for the OpenSudoku apps.
    OpenSudoku,
    /// The givens alone, one line for each puzzle.
    Sdm,
    /// One JSON array, with the objects of [`Jsonl`](Self::Jsonl).
    Json,
    /// A header, and a row for each puzzle.
    Csv,
    /// The input document again, with only what is asked for changed.
    Source,
    /// A book for print, or figures of a given width. It needs the default `pdf` feature.
    Pdf,
}

impl Format {
    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "html" | "htm" => Self::Html,
            "xml" => Self::Xml,
            "jsonl" | "ndjson" => Self::Jsonl,
            "txt" | "line" => Self::Line,
            "svg" => Self::Svg,
            "opensudoku" => Self::OpenSudoku,
            "sdm" => Self::Sdm,
            "json" => Self::Json,
            "csv" => Self::Csv,
            "pdf" => Self::Pdf,
            _ => return None,
        })
    }

    /// Whether a file's extension plainly names a format that is none of these, as `.png` does.
    /// `.php`, `.inc` and unknown extensions do not.
    pub fn is_foreign(path: &Path) -> bool {
        path.extension().is_some_and(|extension| {
            FOREIGN_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        })
    }

    /// `None` where a result keeps the extension of its source.
    pub(crate) const fn extension(self) -> Option<&'static str> {
        Some(match self {
            Self::Html => "html",
            Self::Xml => "xml",
            Self::Jsonl => "jsonl",
            Self::Line => "txt",
            Self::Svg => "svg",
            Self::OpenSudoku => "opensudoku",
            Self::Sdm => "sdm",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Pdf => "pdf",
            Self::Embed | Self::Source => return None,
        })
    }
}
