//! Functions that match regular expressions.

use super::{Call, Table, all, one};
use crate::xpath::{
    Builder, Inheritance, Item, Name, Namespaces, Regex, Result, Sequence, Text, fail, limits, uris, words,
};

pub const FUNCTIONS: Table = &[
    ("matches(string?, string, string = '') as boolean", |call| {
        one(Regex::get(call.text(1), call.text(2))?.is_match(call.text(0))?)
    }),
    ("replace(string?, string, string, string = '') as string", replace),
    ("tokenize(string?, string = (), string = '') as string*", tokenize),
    ("analyze-string(string?, string, string = '') as element()", analyze_string),
];

fn analyze_string(call: &Call<'_>) -> Result<Sequence> {
    let regex = Regex::get(call.text(1), call.text(2))?.not_empty("FORX0003")?;
    let mut analysis =
        Analysis { tree: Builder::new(call.site.base_uri.clone()), text: call.text(0), done: 0 };
    analysis.start("analyze-string-result")?;
    for mut groups in regex.places_of_groups(analysis.text)? {
        analysis.non_match(groups[0].1.start)?;
        // In a repetition, a later group can match earlier: `((a)|(b))+` on `ba`.
        groups.sort_by_key(|(_, place)| place.start);
        // The number and the end of each group whose element is open.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (number, place) in groups {
            // The places alone cannot tell `(a)(b?)` from `(a(b?))`.
            while let Some((_, end)) = open.pop_if(|&mut (outer, end)| {
                end < place.end || (end == place.start && !regex.encloses(outer, number))
            }) {
                analysis.end_at(end)?;
            }
            if place.start >= analysis.done {
                analysis.start_group(number, place.start)?;
                open.push((number, place.end));
            }
        }
        open.into_iter().rev().try_for_each(|(_, end)| analysis.end_at(end))?;
    }
    analysis.non_match(analysis.text.len())?;
    analysis.tree.end();
    one(analysis.tree.finish())
}

/// The result of `analyze-string()`, while it is built.
struct Analysis<'a> {
    tree: Builder,
    text: &'a str,
    /// How many bytes of the text are in the tree.
    done: usize,
}

impl Analysis<'_> {
    fn start(&mut self, name: &str) -> Result<()> {
        self.tree.start_element(Name::new("", uris::FUNCTIONS, name), Namespaces::default(), Inheritance::All)
    }

    fn text_up_to(&mut self, end: usize) -> Result<()> {
        let start = std::mem::replace(&mut self.done, end);
        self.tree.text(&self.text[start..end], false)
    }

    /// Group 0 is the whole match.
    fn start_group(&mut self, number: usize, start: usize) -> Result<()> {
        self.text_up_to(start)?;
        if number == 0 {
            return self.start("match");
        }
        self.start("group")?;
        self.tree.attribute(&Name::plain("nr"), &number.to_string(), false)
    }

    fn end_at(&mut self, end: usize) -> Result<()> {
        self.text_up_to(end).map(|()| self.tree.end())
    }

    fn non_match(&mut self, end: usize) -> Result<()> {
        if end == self.done {
            return Ok(());
        }
        self.start("non-match")?;
        self.end_at(end)
    }
}

fn tokenize(call: &Call<'_>) -> Result<Sequence> {
    let text = call.text(0);
    limits::allocate(text.len() * size_of::<Item>() / 2)?;
    if call.item(1).is_none() {
        return all(words(text));
    }
    let regex = Regex::get(call.text(1), call.text(2))?.not_empty("FORX0003")?;
    let (mut tokens, mut start) = (Vec::new(), 0);
    regex.each_match(text, false, |found, _| {
        tokens.push(Item::from(&text[start..found.start]));
        start = found.end;
        Ok(())
    })?;
    tokens.extend((!text.is_empty()).then(|| text[start..].into()));
    Ok(tokens.into())
}

fn replace(call: &Call<'_>) -> Result<Sequence> {
    let (text, replacement) = (call.text(0), call.text(2));
    let regex = Regex::get(call.text(1), call.text(3))?.not_empty("FORX0003")?;
    let is_plain = call.text(3).contains('q') || !replacement.contains(['$', '\\']);
    let (mut result, mut start) = (String::new(), 0);
    regex.each_match(text, !is_plain, |found, groups| {
        result.push_str(&text[start..found.start]);
        start = found.end;
        limits::allocate(replacement.len())?;
        if is_plain {
            result.push_str(replacement)
        } else {
            expand(replacement, groups, &mut result)?
        }
        Ok(())
    })?;
    one(result + &text[start..])
}

/// Appends a replacement, in which `$1` is a group and a backslash escapes itself and `$`.
fn expand(replacement: &str, groups: &[Text], out: &mut String) -> Result<()> {
    let mut symbols = replacement.chars().peekable();
    while let Some(symbol) = symbols.next() {
        match (symbol, symbols.next_if(|_| matches!(symbol, '$' | '\\'))) {
            ('\\', Some(escaped @ ('$' | '\\'))) => out.push(escaped),
            ('$', Some(digit @ '0'..='9')) => {
                let extended = |number: usize, digit: char| 10 * number + (digit as usize - '0' as usize);
                let mut number = extended(0, digit);
                while let Some(digit) =
                    symbols.next_if(|&next| next.is_ascii_digit() && extended(number, next) < groups.len())
                {
                    number = extended(number, digit);
                }
                let group = groups.get(number).map_or("", |group| group);
                limits::allocate(group.len())?;
                out.push_str(group);
            }
            ('$' | '\\', _) => {
                fail!("FORX0004", "in the replacement \"{replacement}\", {symbol} must be written \\{symbol}")
            }
            _ => out.push(symbol),
        }
    }
    Ok(())
}
