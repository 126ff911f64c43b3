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
    let (text, regex) = (call.text(0), Regex::get(call.text(1), call.text(2))?.not_empty("FORX0003")?);
    let (mut tree, mut done) = (Builder::new(call.site.base_uri.clone()), 0);
    let start = |tree: &mut Builder, name| {
        tree.start_element(Name::new("", uris::FUNCTIONS, name), Namespaces::default(), Inheritance::All)
    };
    let between = |tree: &mut Builder, text: &str| match text {
        "" => Ok(()),
        _ => start(tree, "non-match").and_then(|()| tree.text(text, false)).map(|()| tree.end()),
    };
    start(&mut tree, "analyze-string-result")?;
    for groups in regex.places_of_groups(text)? {
        between(&mut tree, &text[done..groups[0].1.start])?;
        done = groups[0].1.start;
        // The ends of the groups that are open. One more, past all others, closes them.
        let mut ends = Vec::new();
        for (number, place) in groups.into_iter().chain([(0, usize::MAX..usize::MAX)]) {
            while let Some(end) = ends.pop_if(|end| *end < place.end) {
                tree.text(&text[std::mem::replace(&mut done, end)..end], false)?;
                tree.end();
            }
            if (done..=text.len()).contains(&place.start) {
                tree.text(&text[std::mem::replace(&mut done, place.start)..place.start], false)?;
                start(&mut tree, if number == 0 { "match" } else { "group" })?;
                (number > 0)
                    .then(|| tree.attribute(&Name::plain("nr"), &number.to_string(), false))
                    .transpose()?;
                ends.push(place.end);
            }
        }
    }
    between(&mut tree, &text[done..])?;
    tree.end();
    one(tree.finish())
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
