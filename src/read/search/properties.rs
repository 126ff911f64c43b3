//! What an element's attributes and small children say about the puzzles in it.

use std::borrow::Cow;

use crate::model::Text;
use crate::read::constraints::{self, Surroundings, Value};
use crate::read::grid::{is_diagram, size_for, split};
use crate::read::mapping::{Layout, string};
use crate::read::relate::Fact;
use crate::read::tree::{Element, Name};
use crate::read::vocabulary::{Role, role_of, truth_of};

/// More descendants than a little inline markup make an element a section of its name, not a label.
const MOST_IN_LABEL: usize = 8;

const FIELD_NAMES: [&str; 6] = ["field", "column", "property", "prop", "param", "attribute"];

/// Stands for regions that cannot be read, so that they are reported as such.
const UNKNOWN_FORM: &str = "some form that is not known";

/// A name and a value as they are written. [`Fact::of`] decides whether they make a statement.
pub struct Property<'a> {
    pub role: Role,
    /// The name that gives it that role.
    pub name: &'a str,
    pub value: Cow<'a, str>,
    /// A hash of the name that it is stated under, and how XPath selects it.
    pub source: u64,
    pub path: Text,
}

type Take<'a, 'b> = &'b mut dyn FnMut(Property<'a>);

impl<'a> Property<'a> {
    pub fn child(role: Role, name: &'a Name, value: impl Into<Cow<'a, str>>) -> Self {
        Self { role, name: &name.raw, value: value.into(), source: name.family, path: name.step.clone() }
    }

    fn attribute(role: Role, name: &'a Name, value: &'a str) -> Self {
        let source = name.attribute_family();
        Self { role, name: &name.raw, value: value.into(), source, path: name.attribute_step() }
    }
}

/// An XPath predicate for an attribute's value.
fn having(name: &Name, value: &str) -> String {
    format!("[{}=\"{}\"]", name.attribute_step(), value.replace('"', "\"\""))
}

/// An element whose real name is in an attribute, as in a database's `<field name="title">Tea</field>`.
#[inline]
pub fn as_field(element: Element<'_>) -> Option<Property<'_>> {
    if element.name().raw == "time"
        && let Some(date) = element.attribute("datetime")
    {
        let property = Property::child(Role::Date, element.name(), date);
        return Some(Property { path: "time/@datetime".into(), ..property });
    }
    let (name, key) = element.attributes().next().filter(|(name, _)| name.role == Role::Name)?;
    let is_generic = FIELD_NAMES.iter().any(|known| element.name().is(known));
    (is_generic && element.is_leaf() && element.attributes().count() == 1).then(|| Property {
        role: role_of(key),
        name: key,
        value: element.text().into(),
        source: role_of(key) as u64,
        path: element.name().step.clone() + &*having(name, key),
    })
}

/// The date in a paragraph such as `<p>For <time datetime="2027-01-01">New Year</time></p>`.
pub fn date_line(element: Element<'_>) -> Option<Property<'_>> {
    let is_line = ["p", "div", "span", "small", "header"].contains(&&*element.name().raw);
    let parts = element.descendants().take(if is_line { MOST_IN_LABEL } else { 0 });
    let date = parts.filter(|part| part.name().raw == "time").find_map(as_field)?;
    Some(Property { path: element.name().step.clone() + "//" + &*date.path, ..date })
}

/// The element after a `key` of a property list.
pub fn under_key<'a>(key: &'a str, element: Element<'a>) -> Property<'a> {
    let role = role_of(key);
    let path = format!("key[.=\"{}\"]/following-sibling::*[1]", key.replace('"', "\"\""));
    // As in `<true/>`.
    let is_flag = element.is_bare() && element.text().is_empty() && truth_of(&element.name().raw).is_some();
    let value = if is_flag { &element.name().raw } else { element.text() };
    Property { role, name: key, value: value.into(), source: role as u64, path: path.into() }
}

/// Regions that have sums are cages.
fn has_cages(regions: Element<'_>) -> bool {
    Value::of(regions).children().any(constraints::is_cage)
}

/// Such a child of a group is stated as a whole, and its parts are no properties.
fn lists_constraints(child: Element<'_>, group: Element<'_>) -> bool {
    let (value, around) =
        (Value::of(child), Surroundings { parent: &group.name().raw, ..Surroundings::default() });
    constraints::may_list(value, around) && constraints::listed_in(value, around).is_some()
}

/// As in `{"type": "diagonal", "enabled": false}`.
fn is_switched_off(element: Element<'_>) -> bool {
    element
        .properties()
        .any(|(name, value)| (name.is("enabled") || name.is("active")) && truth_of(value) == Some(false))
}

/// What an element's own name and attributes say.
pub fn of_element<'a>(element: Element<'a>, is_json: bool, take: Take<'a, '_>) {
    let name = element.name();
    let mut take_name = |role: Role, value: Cow<'a, str>, path: &str| {
        take(Property { role, name: &name.raw, value, source: 0, path: path.into() })
    };
    let is_group = !element.is_leaf() && element.attributes().next().is_none();
    match name.role {
        Role::Unsupported | Role::Diagonal | Role::Hyper => take_name(name.role, "".into(), "name()"),
        // As in `<Difficulty_1>`, or JSON's `"easy": […]`.
        Role::Level if is_group && name.raw.ends_with(char::is_numeric) => {
            let level = name.raw.as_str().replace('_', " ");
            take_name(Role::Level, level.into(), "translate(name(), \"_\", \" \")");
        }
        _ if is_json && name.is_level => take_name(Role::Level, name.raw.as_str().into(), "name()"),
        _ => {}
    }
    if as_field(element).is_some() {
        return;
    }
    for (name, value) in element.attributes() {
        // An office program names its tables `Table1` and so on.
        let is_empty_list = name.term.is_list() && value.trim().is_empty();
        let is_automatic = || name.raw == "table:name" && role_of(value) == Role::Table;
        if (name.role.is_property() || name.term.is_list())
            && name.role != Role::Description
            && !is_automatic()
            && !is_empty_list
        {
            // As in `<level name="easy">`.
            let names_level = name.role == Role::Name && element.role() == Role::Level;
            take(Property::attribute(if names_level { Role::Level } else { name.role }, name, value));
        }
    }
}

/// Cells cannot be placed without their size, base and variant, wherever among them those are stated.
#[inline]
pub fn add_layout_of_children(
    element: Element<'_>,
    is_json: bool,
    layout: &mut Layout,
    variant: &mut dyn FnMut(&Fact),
) {
    for child in element.children().filter(|child| child.role().is_property() && !child.role().is_label()) {
        of_child(child, is_json, &mut |Property { role, name, value, .. }| {
            if !role.is_label()
                && let Some(fact) = Fact::of(role, name, &value)
            {
                fact.add_to(layout);
                // A `<samurai>` with content is a puzzle of its own, and says nothing of its siblings.
                if matches!(child.role(), Role::Kind | Role::Variant | Role::Info) || is_statement(child) {
                    variant(&fact);
                }
            }
        });
    }
}

/// Whether a child only says something, so that it need not be searched for grids.
#[inline]
pub fn is_statement(child: Element<'_>) -> bool {
    match child.role() {
        Role::Variant | Role::Cages => {
            !child.descendants().any(|inner| matches!(inner.role(), Role::Puzzle | Role::Givens))
                && (child.role() == Role::Cages || !child.is_leaf())
        }
        Role::Regions if has_cages(child) => false,
        Role::Regions => child.is_leaf() || region_map(child).is_some(),
        role => role.is_property() && child.is_bare() && child.text().len() < string::SHORTEST,
    }
}

/// What a child that holds no grid says about its siblings.
pub fn of_child<'a>(child: Element<'a>, is_json: bool, take: Take<'a, '_>) {
    let (name, role) = (child.name(), child.role());
    let property = |value: &'a str| Property::child(role, name, value);
    let is_empty = child.is_bare() && child.text().trim().is_empty();
    match role {
        // `<antiknight/>` switches a rule on, unlike `<cages/>` and JSON's `null` and `[]`.
        _ if is_switched_off(child) => {}
        Role::Date if is_empty => take(property("")),
        _ if is_empty && (is_json || !matches!(role, Role::Unsupported | Role::Diagonal | Role::Hyper)) => {}
        Role::MayBeClues => {}
        Role::Regions if has_cages(child) => {}
        Role::Unsupported | Role::Cages | Role::Diagonal | Role::Hyper => {
            let value = if child.is_leaf() { child.attribute("value").unwrap_or(child.text()) } else { "" };
            take(property(value));
        }
        Role::Regions if !child.is_leaf() => {
            // Cells in regions are read as cells. Other lists of numbers are regions in an unknown form.
            let has_numbers = || child.text().bytes().filter(u8::is_ascii_digit).count() >= string::SHORTEST;
            if let Some(map) = region_map(child).or_else(|| has_numbers().then(|| UNKNOWN_FORM.into())) {
                take(Property::child(role, name, map));
            }
        }
        _ if role.is_label() && (child.is_leaf() || !is_json) => {
            if child.descendants().nth(MOST_IN_LABEL).is_none() {
                take(property(child.text()));
            }
        }
        _ if child.is_leaf() && !child.text().is_empty() => take(property(child.text())),
        _ => of_group(child, is_json, &mut |inner| {
            take(Property { path: name.step.clone() + "/" + &*inner.path, ..inner })
        }),
    }
}

/// What the parts of an element such as `<info>`, `<rules>` or `<box width="3" height="2"/>` say.
fn of_group<'a>(group: Element<'a>, is_json: bool, take: Take<'a, '_>) {
    // `<property name="author" value="Kim"/>`. A web page's `type` is that of the page.
    let named =
        |names: [&str; 2]| group.attributes().find(|(name, _)| names.iter().any(|known| name.is(known)));
    if let (Some((key_name, key)), Some((name, value))) =
        (named(["name", "key"]), named(["value", "content"]))
    {
        let role =
            Some(role_of(key)).filter(|&role| role != Role::Kind || !name.is("content")).unwrap_or_default();
        let path = format!(".{}/{}", having(key_name, key), name.attribute_step()).into();
        return take(Property { name: key, path, ..Property::attribute(role, name, value) });
    }
    let role_in_group = |name: &Name| match (group.role(), name.role) {
        (Role::Box, _) if name.is("width") || name.is("cols") => Role::BoxWidth,
        (Role::Box, _) if name.is("height") || name.is("rows") => Role::BoxHeight,
        (Role::Box, _) => Role::Other,
        (Role::Info, inner) => inner,
        (outer, Role::Value | Role::Name) => outer,
        (outer @ Role::Variant, Role::Other | Role::Kind) if is_json || name.role == Role::Kind => outer,
        (outer, inner) if outer.is_label() => Some(inner).filter(|&inner| inner == outer).unwrap_or_default(),
        (_, inner) => Some(inner).filter(|inner| !inner.is_label()).unwrap_or_default(),
    };
    group.attributes().for_each(|(name, value)| take(Property::attribute(role_in_group(name), name, value)));
    for child in group.children() {
        match role_in_group(child.name()) {
            _ if lists_constraints(child, group) => {}
            role if role == child.role() && role.is_property() => of_child(child, is_json, take),
            _ if is_switched_off(child) => {}
            Role::Variant if !child.is_leaf() => of_group(child, is_json, take),
            role if child.is_leaf() => {
                let property = Property::child(role, child.name(), child.text());
                take(Property { source: group.name().family, ..property });
            }
            _ => {}
        }
    }
}

/// The region of each cell, from an element whose leaves give that, or list the cells of each region.
fn region_map(element: Element<'_>) -> Option<String> {
    let leaves: Vec<&str> =
        element.descendants().filter(|inner| inner.is_leaf()).map(|leaf| leaf.text().trim()).collect();
    let map = leaves.join(if leaves.iter().all(|leaf| leaf.len() <= 2) { "," } else { "\n" });
    let labels = (map.len() < split::LONGEST_GRID).then(|| split::cells(&map).symbols)?;
    let blanks = labels.iter().filter(|label| label.is_blank()).count();
    let is_filled = !leaves.contains(&"") && 2 * blanks < labels.len();
    if size_for(labels.len()).is_some() && is_diagram(&labels) && is_filled {
        return Some(map);
    }
    let size = element.child_count();
    let cells: Vec<usize> = leaves.iter().map(|leaf| leaf.parse().ok()).collect::<Option<_>>()?;
    let first = *cells.iter().min().filter(|_| size_for(cells.len()) == Some(size))?;
    let region_of =
        |cell: usize| Some((cells.iter().position(|&other| other == first + cell)? / size + 1).to_string());
    Some((0..cells.len()).map(region_of).collect::<Option<Vec<_>>>()?.join(","))
}
