use std::str::FromStr;

/// What can be written next to a puzzle in its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Solution,
    Status,
    Rating,
    Grade,
    Clues,
    Number,
}

const FINDINGS: [(Finding, &str); 6] = [
    (Finding::Solution, "solution"),
    (Finding::Status, "status"),
    (Finding::Rating, "rating"),
    (Finding::Grade, "grade"),
    (Finding::Clues, "clues"),
    (Finding::Number, "number"),
];

/// An attribute, key or column for each puzzle of [`Format::Source`](super::Format::Source).
///
/// It is parsed from one of `solution`, `status`, `rating`, `grade`, `clues` and `number`, and then
/// perhaps `=` and a name to give it, as in `grade=difficulty`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addition {
    pub(crate) finding: Finding,
    pub(crate) name: String,
}

/// Why a text is no [`Addition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AdditionError {
    /// Nothing of this name can be added.
    #[error("\"{0}\" cannot be added; the fields are {fields}", fields = FINDINGS.map(|(_, name)| name).join(", "))]
    UnknownField(String),
    /// The name after `=` is empty, or has a control character.
    #[error("expected a name after =")]
    Name,
}

impl FromStr for Addition {
    type Err = AdditionError;

    fn from_str(text: &str) -> Result<Self, AdditionError> {
        let (field, name) =
            text.split_once('=').map_or((text, None), |(field, name)| (field, Some(name.trim())));
        let known = FINDINGS.into_iter().find(|(_, known)| known.eq_ignore_ascii_case(field.trim()));
        let (finding, own_name) = known.ok_or_else(|| AdditionError::UnknownField(field.to_owned()))?;
        let name = Some(name.unwrap_or(own_name))
            .filter(|name| !name.is_empty() && !name.contains(char::is_control));
        Ok(Self { finding, name: name.ok_or(AdditionError::Name)?.to_owned() })
    }
}

/// What is changed in each puzzle of a source that is written again.
#[derive(Default)]
pub struct Changes {
    pub fill: bool,
    pub add: Vec<Addition>,
}

impl Changes {
    pub fn adds(&self, finding: Finding) -> bool {
        self.add.iter().any(|addition| addition.finding == finding)
    }
}

super::setting::value!(Addition, List);
