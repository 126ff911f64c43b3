//! What stands around a piece of a source on its first and last line, and goes where the piece goes.

use crate::model::{Span, Syntax};
use crate::read::Transcript;
use crate::read::lexicon::names_level;

const SPACE: [char; 2] = [' ', '\t'];
const LINE_END: [char; 2] = ['\r', '\n'];

pub struct Margins<'a> {
    span: Span,
    syntax: Syntax,
    /// All the text that is at hand on either side.
    before: &'a str,
    after: &'a str,
}

fn without_line_end(text: &str) -> Option<&str> {
    ["\r\n", "\n", "\r"].into_iter().find_map(|end| text.strip_prefix(end))
}

fn before_line_end(text: &str) -> Option<&str> {
    ["\r\n", "\n", "\r"].into_iter().find_map(|end| text.strip_suffix(end))
}

/// Whether a line of JSON ends in a comment.
fn has_comment(line: &str) -> bool {
    let (mut is_in_string, mut is_escaped) = (false, false);
    line.as_bytes().windows(2).any(|pair| {
        is_in_string ^= pair[0] == b'"' && !is_escaped;
        is_escaped = pair[0] == b'\\' && !is_escaped;
        !is_in_string && pair == b"//"
    })
}

/// Whether the text between two pieces has more than comments and separators.
pub fn has_content(gap: &str, syntax: Syntax) -> bool {
    let has_words = |text: &str| text.contains(char::is_alphanumeric);
    let outside = |start: &str, end: &str| {
        let after_comments =
            gap.split(start).skip(1).map(|rest| rest.split_once(end).map_or("", |(_, rest)| rest));
        gap.split(start).take(1).chain(after_comments).collect::<String>()
    };
    match syntax {
        Syntax::Json => {
            outside("/*", "*/").lines().any(|line| has_words(line.split("//").next().unwrap_or_default()))
        }
        Syntax::Text => gap.lines().any(|line| has_words(line) && !line.trim_start().starts_with('#')),
        // A bare tag such as `<hr/>` only parts them.
        _ => outside("<!--", "-->")
            .split('<')
            .any(|part| part.contains('=') || has_words(part.rsplit('>').next().unwrap_or_default())),
    }
}

/// Whether the text between two pieces may speak of all that follow it, as `# Hard` or `<!-- Hard -->` does.
pub fn may_be_heading(gap: &str, syntax: Syntax) -> bool {
    // The rest of the line belongs to the piece before.
    let below = gap.split_once(LINE_END).map_or("", |(_, below)| below);
    has_content(gap, syntax)
        || if syntax == Syntax::Text { below.contains(char::is_alphanumeric) } else { names_level(below) }
}

/// Whether a line is a fence or a heading of Markdown, or a key in an entry of YAML.
pub fn is_structured(line: &str) -> bool {
    let key = line.trim_start_matches([' ', '-']).split_once(": ").filter(|_| line.starts_with([' ', '-']));
    key.is_some_and(|(key, _)| !key.contains(' '))
        || ["```", "~~~", "## ", "### "].iter().any(|start| line.starts_with(start))
}

impl<'a> Margins<'a> {
    pub fn of(transcript: &'a Transcript, syntax: Syntax, span: Span) -> Self {
        let (before, after) = (transcript.text(0..span.start), transcript.text(span.end..u64::MAX));
        Self { span, syntax, before, after }
    }

    /// The offset at which a prefix of `self.before` ends.
    const fn end_of(&self, before: &str) -> u64 {
        self.span.start - (self.before.len() - before.len()) as u64
    }

    /// The offset at which a suffix of `self.after` starts.
    const fn start_of(&self, after: &str) -> u64 {
        self.span.end + (self.after.len() - after.len()) as u64
    }

    fn after_comma(&self) -> &'a str {
        let rest = match self.syntax {
            Syntax::Json => self.after.trim_ascii_start(),
            Syntax::Text => self.after,
            _ => "",
        };
        rest.strip_prefix(',').unwrap_or(self.after)
    }

    /// The line's end and all after it, if only a comma and a comment come before that.
    fn after_line(&self) -> Option<&'a str> {
        let rest = self.after_comma().trim_start_matches(SPACE);
        let line = || &rest[..rest.find(LINE_END).unwrap_or(rest.len())];
        let through = |end: &str| Some(&rest[line().find(end)? + end.len()..]);
        let rest = match self.syntax {
            Syntax::Json if rest.starts_with("//") => &rest[line().len()..],
            Syntax::Json if rest.starts_with("/*") => through("*/")?,
            Syntax::Xml | Syntax::Html if rest.starts_with("<!--") => through("-->")?,
            _ => rest,
        };
        Some(rest.trim_start_matches(SPACE)).filter(|rest| rest.is_empty() || rest.starts_with(LINE_END))
    }

    /// The comment after the piece with the space around it, which may be empty. `None` unless the line ends there.
    pub fn comment(&self) -> Option<Span> {
        Some(self.start_of(self.after_comma())..self.start_of(self.after_line()?))
    }

    /// What is removed when the piece is dropped. All before `floor` is gone or written.
    pub fn removal(&self, floor: u64) -> Span {
        let span = self.with_comma_before(floor).or_else(|| self.as_lines(floor)).unwrap_or_else(|| {
            let end = self.start_of(self.after_comma().trim_start_matches(SPACE));
            let ends_line = self.after_line().is_some_and(|rest| self.start_of(rest) == end);
            self.end_of(if ends_line { self.before.trim_end_matches(SPACE) } else { self.before })..end
        });
        span.start.max(floor)..span.end.max(floor)
    }

    /// An item of JSON goes with the comma before it, so that the last one that stays has none after it.
    fn with_comma_before(&self, floor: u64) -> Option<Span> {
        let trimmed = self.before.trim_ascii_end();
        let rest = trimmed.strip_suffix(',').filter(|_| self.syntax == Syntax::Json)?.trim_ascii_end();
        let is_on_earlier_line = self.before[rest.len()..].contains(LINE_END);
        let follows_comment = is_on_earlier_line && rest.rsplit(LINE_END).next().is_some_and(has_comment);
        let text = |span: Span| {
            &self.after[(span.start - self.span.end) as usize..(span.end - self.span.end) as usize]
        };
        let has_own_comment = self.comment().is_some_and(|comment| !text(comment).trim().is_empty());
        let is_last = self.after_comma().len() == self.after.len();
        let end = if has_own_comment { self.comment().filter(|_| is_last)?.end } else { self.span.end };
        (self.end_of(trimmed) > floor && !follows_comment).then(|| self.end_of(rest)..end)
    }

    /// The lines of a piece that has them to itself. Between two empty lines, it takes one of those along.
    fn as_lines(&self, floor: u64) -> Option<Span> {
        let (before, after) = (self.before.trim_end_matches(SPACE), self.after_line()?);
        (before.is_empty() || before.ends_with(LINE_END)).then_some(())?;
        let after = without_line_end(after).unwrap_or(after);
        let above_gap = before_line_end(before).filter(|above| above.ends_with(LINE_END) || above.is_empty());
        let below_gap = without_line_end(after.trim_start_matches(SPACE));
        Some(match (above_gap, below_gap) {
            (Some(above), _) if self.end_of(above) >= floor && (below_gap.is_some() || after.is_empty()) => {
                self.end_of(above)..self.start_of(after)
            }
            (_, Some(below)) if above_gap.is_some() || before.is_empty() => {
                self.end_of(before)..self.start_of(below)
            }
            _ => self.end_of(before)..self.start_of(after),
        })
    }
}
