//! JSON as elements such as `<map>` and `<string key="a">`, and back.

use foldhash::HashSet;

use super::json::{Json, Parser, escape, escape_at};
use super::{Call, HigherBody, Options, Table, one};
use crate::xpath::{
    AtomicType, Builder, Environment, Error, Inheritance, Item, Kind, Name, Namespaces, Node, Result,
    Sequence, fail, limits, trim, uris,
};

pub const FUNCTIONS: Table<HigherBody> = &[
    ("json-to-xml(string?, map(*) = ()) as document-node()?", json_to_xml),
    ("xml-to-json(node()?, map(*) = ()) as string?", xml_to_json),
];

fn xml_to_json(_: &mut dyn Environment, call: &Call<'_>) -> Result<Sequence> {
    let depth = Options(call.map(1)).flag("indent")?.then_some(0);
    let Some(node) = call.node(0) else { return Ok(Sequence::Empty) };
    let roots = if node.kind() == Kind::Document { node.elements().collect() } else { vec![node.clone()] };
    let [root] = &roots[..] else { return Err(invalid(node, "must have one element")) };
    let mut text = String::new();
    write(root, depth, &mut text)?;
    one(text)
}

fn json_to_xml(env: &mut dyn Environment, call: &Call<'_>) -> Result<Sequence> {
    let options = Options(call.map(1));
    let duplicates = options.choice("duplicates", &["retain", "use-first", "reject"])?;
    if options.flag("validate")? {
        fail!("FOJS0004", "validation needs a schema");
    } else if call.item(0).is_none() {
        return Ok(Sequence::Empty);
    }
    let mut parser = Parser::new(call.text(0), options, env)?;
    let mut tree = Builder::new(call.site.base_uri.clone());
    tree.start_document()?;
    build(&parser.parse()?, None, parser.keeps_escapes, &duplicates, &mut tree)?;
    tree.end();
    one(tree.finish())
}

fn build(
    json: &Json<'_>,
    key: Option<&str>,
    keeps_escapes: bool,
    duplicates: &str,
    tree: &mut Builder,
) -> Result<()> {
    let (name, text) = match json {
        Json::Word("null") => ("null", ""),
        Json::Word(word @ ("true" | "false")) => ("boolean", *word),
        Json::Word(word) => ("number", *word),
        Json::String(text) => ("string", text.as_str()),
        Json::Array(_) => ("array", ""),
        Json::Object(_) => ("map", ""),
    };
    tree.start_element(Name::new("", uris::FUNCTIONS, name), Namespaces::default(), Inheritance::All)?;
    let mark = |text: &str| (keeps_escapes && text.contains('\\')).then_some("true");
    for (name, value) in [("escaped-key", key.and_then(mark)), ("key", key), ("escaped", mark(text))] {
        value.map_or(Ok(()), |value| tree.attribute(&Name::plain(name), value, false))?;
    }
    tree.text(text, false)?;
    let mut keys = HashSet::default();
    match json {
        Json::Array(members) => members
            .iter()
            .try_for_each(|member| limits::nested(|| build(member, None, keeps_escapes, duplicates, tree))),
        Json::Object(members) => {
            members.iter().try_for_each(|(key, member)| match (keys.insert(key), duplicates) {
                (false, "reject") => fail!("FOJS0003", "the key \"{key}\" stands twice in an object"),
                (false, "use-first") => Ok(()),
                _ => limits::nested(|| build(member, Some(key), keeps_escapes, duplicates, tree)),
            })
        }
        _ => Ok(()),
    }?;
    tree.end();
    Ok(())
}

fn invalid(node: &Node, cause: &str) -> Error {
    Error::new(
        "FOJS0006",
        format_args!("{} stands for no JSON: it {cause}", Item::from(node.clone()).describe()),
    )
}

fn typed(node: &Node, kind: AtomicType) -> Result<Item> {
    Item::from(&*node.value()).cast(kind).map_err(|_| invalid(node, &format!("is no {kind}")))
}

/// A string in quotes, and the codes that it stands for. `flag` names the attribute that says if it is escaped already.
fn quoted(mut text: &str, element: &Node, flag: &str) -> Result<(String, Vec<u32>)> {
    let flag = element.attribute("", flag).map(|flag| typed(&flag, AtomicType::Boolean)).transpose()?;
    let (mut out, mut codes) = (String::from('"'), Vec::new());
    while let Some(symbol) = text.chars().next() {
        let (code, length) = if symbol == '\\' && matches!(flag, Some(Item::Boolean(true))) {
            let Some((code, length)) = escape_at(text) else {
                fail!("FOJS0007", "a backslash starts no escape of JSON")
            };
            out += &text[..length];
            (code, length)
        } else {
            escape(symbol, false, &mut out);
            (symbol.into(), symbol.len_utf8())
        };
        codes.push(code);
        text = &text[length..];
    }
    Ok((out + "\"", codes))
}

/// `depth` is `None` for JSON without any layout.
fn write(element: &Node, depth: Option<usize>, out: &mut String) -> Result<()> {
    let is_stray = |attribute: Node| {
        attribute.uri() == uris::FUNCTIONS
            || (attribute.uri().is_empty()
                && !["key", "escaped", "escaped-key"].contains(&attribute.local_name()))
    };
    if element.kind() != Kind::Element
        || element.uri() != uris::FUNCTIONS
        || element.attributes().any(is_stray)
    {
        return Err(invalid(element, "has a name or an attribute that is not known"));
    }
    let has_text =
        element.children().any(|child| child.kind() == Kind::Text && !trim(&child.value()).is_empty());
    match (element.local_name(), element.elements().next()) {
        ("null", None) if !has_text => *out += "null",
        ("boolean", None) => *out += &typed(element, AtomicType::Boolean)?.to_text(),
        ("number", None) => match typed(element, AtomicType::Double)? {
            number if number.to_double().is_finite() => *out += &number.to_text(),
            _ => return Err(invalid(element, "is not finite")),
        },
        ("string", None) => *out += &quoted(&element.value(), element, "escaped")?.0,
        ("array" | "map", _) if !has_text => write_members(element, depth, out)?,
        _ => return Err(invalid(element, "has a name or content that is not known")),
    }
    Ok(())
}

/// Saxon's layout has the first member on the line of the bracket:
///
/// ```text
/// { "a" : 1,
///     "b" : 2 }
/// ```
fn write_members(element: &Node, depth: Option<usize>, out: &mut String) -> Result<()> {
    let is_map = element.local_name() == "map";
    let [open, close] = if is_map { ['{', '}'] } else { ['[', ']'] };
    let space = if depth.is_some() { " " } else { "" };
    let line = depth.map_or(String::new(), |depth| format!("\n{}", "  ".repeat(depth + 1)));
    if depth.is_some_and(|depth| depth > 0) {
        *out += &line;
    }
    *out += &format!("{open}{space}");
    let mut keys = HashSet::default();
    for (index, member) in element.elements().enumerate() {
        if index > 0 {
            *out += &format!(",{line}{space}{space}");
        }
        if is_map {
            let key = member.attribute("", "key").ok_or_else(|| invalid(&member, "has no key"))?;
            let (key, codes) = quoted(&key.value(), &member, "escaped-key")?;
            if !keys.insert(codes) {
                return Err(invalid(&member, "repeats a key"));
            }
            *out += &format!("{key}{space}:{space}");
        }
        limits::nested(|| write(&member, depth.map(|depth| depth + 1), out))?;
    }
    *out += &format!("{space}{close}");
    Ok(())
}
