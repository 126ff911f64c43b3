//! Element and attribute names, each analysed once.

use std::collections::HashMap;

use crate::model::Text;
use crate::read::syntax::sink::local_name;
use crate::read::vocabulary::{Role, Term, is_level, role_of, stem, term_of};

const SLOTS: usize = 256;

pub struct Name {
    pub raw: Text,
    /// Equal for names that differ only in prefix, case or a trailing number.
    pub family: u64,
    /// Equal only for the same name.
    pub hash: u64,
    pub role: Role,
    pub term: Term,
    /// Whether it names a cell, as `b7` and `r2c7` do.
    pub is_address: bool,
    /// Whether it is a word such as `easy`.
    pub is_level: bool,
    /// How XPath selects an element of this name.
    pub step: Text,
}

impl Name {
    fn new(raw: &str) -> Self {
        let stem = stem(raw);
        let role = if raw == "xmlns" || raw.starts_with("xmlns:") { Role::Ignored } else { role_of(raw) };
        let ends_in_digit = raw.ends_with(|symbol: char| symbol.is_ascii_digit());
        let is_address = ends_in_digit && matches!(stem.as_bytes(), [_] | [b'r', b'0'..=b'9', .., b'c']);
        let is_plain = raw.starts_with(char::is_alphabetic)
            && raw.chars().all(|symbol| symbol.is_alphanumeric() || "-_:".contains(symbol));
        let step =
            if is_plain { raw.into() } else { format!("*[name()=\"{}\"]", raw.replace('"', "\"\"")).into() };
        Self {
            raw: raw.into(),
            family: stem.bytes().fold(0, |hash, byte| mix(hash, byte.into())),
            hash: xxhash_rust::xxh3::xxh3_64(raw.as_bytes()),
            role,
            term: term_of(raw),
            is_address,
            is_level: is_level(raw),
            step,
        }
    }

    /// Whether the local name is this one, in any case.
    pub fn is(&self, local: &str) -> bool {
        local_name(&self.raw).eq_ignore_ascii_case(local)
    }

    /// Its family as an attribute, which differs from that of an element of the same name.
    pub const fn attribute_family(&self) -> u64 {
        !self.family
    }

    /// How XPath selects an attribute of this name.
    pub fn attribute_step(&self) -> Text {
        Text::from("@") + &*self.step
    }
}

pub struct Names {
    names: Vec<Name>,
    ids: HashMap<Box<str>, u32>,
    /// The packed name, its length and its id, as last seen for each short hash. This spares
    /// nearly all lookups in `ids`.
    recent: [(u64, u32, u32); SLOTS],
}

impl Default for Names {
    fn default() -> Self {
        Self { names: Vec::new(), ids: HashMap::new(), recent: [(0, u32::MAX, 0); SLOTS] }
    }
}

impl Names {
    #[inline]
    pub fn get(&self, id: u32) -> &Name {
        &self.names[id as usize]
    }

    pub const fn len(&self) -> usize {
        self.names.len()
    }

    #[inline(always)]
    pub fn intern(&mut self, raw: &str) -> u32 {
        let packed = packed(raw.as_bytes());
        let slot = (mix(raw.len() as u64, packed) >> (64 - SLOTS.ilog2())) as usize;
        let (known, length, id) = self.recent[slot];
        if known == packed && length as usize == raw.len() && (raw.len() <= 8 || *self.get(id).raw == *raw) {
            return id;
        }
        self.recent[slot] = (packed, raw.len() as u32, self.look_up(raw));
        self.recent[slot].2
    }

    #[inline(never)]
    fn look_up(&mut self, raw: &str) -> u32 {
        self.ids.get(raw).copied().unwrap_or_else(|| {
            let id = self.names.len() as u32;
            self.names.push(Name::new(raw));
            self.ids.insert(raw.into(), id);
            id
        })
    }
}

/// The ends of a name in one word. With the length, that tells apart all names of up to eight bytes.
#[inline(always)]
fn packed(name: &[u8]) -> u64 {
    match (name.first_chunk(), name.last_chunk(), name) {
        (Some(&first), Some(&last), _) => {
            u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last))
        }
        (.., []) => 0,
        _ => u64::from(u32::from_le_bytes([name[0], name[name.len() / 2], name[name.len() - 1], 0])),
    }
}

/// Adds a value to a hash.
#[inline]
pub const fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
