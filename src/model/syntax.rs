/// The readers that an input can be given to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// Well-formed XML.
    Xml,
    /// HTML, as browsers read it.
    Html,
    /// Lines and grids of plain text.
    Text,
    /// JSON or JSON Lines.
    Json,
}

super::setting::value!(Syntax { "xml" => Xml, "html" => Html, "json" => Json, "text" => Text });
