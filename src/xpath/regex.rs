//! XPath's regular expressions, translated for the fancy-regex crate.
//!
//! The dialects differ in their classes: `\w` and `\s` are not Perl's, `\i` and `\c` are the
//! characters of names, `\p{IsGreek}` is a block, and `[a-z-[aeiou]]` is a difference.

use std::cell::RefCell;
use std::iter::Peekable;
use std::ops::Range;
use std::rc::Rc;
use std::str::Chars;

use foldhash::HashMap;

use super::name::{NAME_FOLLOWERS, NAME_STARTS};
use super::{Error, Result, Text, fail, is_space, limits};

/// Compiled expressions that are kept for their next use.
const REMEMBERED: usize = 1000;
/// Every block starts at a multiple of this.
const BLOCK_ALIGNMENT: usize = 16;
const CATEGORIES: &str =
    "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po Z Zs Zl Zp S Sm Sc Sk So C Cc Cf Co Cn";

thread_local!(static COMPILED: RefCell<HashMap<(Text, Text), Regex>> = RefCell::default());

/// The number and the place of each group that took part in a match, from group 0.
type Groups = Vec<(usize, Range<usize>)>;

#[derive(Clone)]
pub struct Regex(Rc<Compiled>);

struct Compiled {
    regex: fancy_regex::Regex,
    /// For each group from 1, the number of the innermost group around it. That of the whole match is 0.
    parents: Vec<u32>,
}

impl Regex {
    pub fn get(pattern: &str, flags: &str) -> Result<Self> {
        COMPILED.with_borrow_mut(|compiled| {
            let key = (pattern.into(), flags.into());
            if let Some(known) = compiled.get(&key) {
                return Ok(known.clone());
            } else if compiled.len() == REMEMBERED {
                compiled.clear();
            }
            let regex = Self::compile(pattern, flags)?;
            Ok(compiled.entry(key).or_insert(regex).clone())
        })
    }

    fn compile(pattern: &str, flags: &str) -> Result<Self> {
        if let Some(flag) = flags.chars().find(|&flag| !"smixq".contains(flag)) {
            fail!("FORX0001", "{flag} is no flag of a regular expression");
        }
        let invalid = |cause: &dyn std::fmt::Display| {
            Error::new("FORX0002", format_args!("the regular expression \"{pattern}\" is invalid: {cause}"))
        };
        let bare = if flags.contains('x') && !flags.contains('q') {
            without_layout(pattern)
        } else {
            pattern.to_owned()
        };
        let mut translator = Translator {
            symbols: bare.chars().peekable(),
            open: Vec::new(),
            flags,
            out: String::new(),
            depth: 0,
            groups: 0,
            parents: Vec::new(),
        };
        translator.translate().map_err(|cause| invalid(&cause))?;
        let modes: String = ['i', 'm']
            .into_iter()
            .filter(|&flag| flags.contains(flag))
            .flat_map(|flag| ['(', '?', flag, ')'])
            .collect();
        fancy_regex::Regex::new(&(modes + &translator.out))
            .map(|regex| Self(Compiled { regex, parents: translator.parents }.into()))
            .map_err(|error| invalid(&error))
    }

    /// Fails with a code for one that matches the empty string, which could not cut a text.
    pub fn not_empty(self, code: &str) -> Result<Self> {
        if self.is_match("")? {
            fail!(code, "this regular expression must not match an empty string");
        }
        Ok(self)
    }

    pub fn is_match(&self, text: &str) -> Result<bool> {
        self.0.regex.is_match(text).map_err(gave_up)
    }

    /// Whether one group is written inside another.
    pub fn encloses(&self, outer: usize, inner: usize) -> bool {
        let parent = |&group: &usize| Some(self.0.parents[group.checked_sub(1)?] as usize);
        std::iter::successors(parent(&inner), parent).any(|group| group == outer)
    }

    pub fn places_of_groups(&self, text: &str) -> Result<Vec<Groups>> {
        let matches = self.0.regex.captures_iter(text).map(|found| {
            Ok(found
                .map_err(gave_up)?
                .iter()
                .enumerate()
                .filter_map(|(number, group)| Some((number, group?.range())))
                .collect())
        });
        matches.collect()
    }

    /// Gives the place of each match, and if they are wanted its groups, from group 0.
    pub fn each_match(
        &self,
        text: &str,
        wants_groups: bool,
        mut take: impl FnMut(Range<usize>, &[Text]) -> Result<()>,
    ) -> Result<()> {
        if !wants_groups {
            return self
                .0
                .regex
                .find_iter(text)
                .try_for_each(|found| take(found.map_err(gave_up)?.range(), &[]));
        }
        self.0.regex.captures_iter(text).try_for_each(|found| {
            let found = found.map_err(gave_up)?;
            let groups: Vec<Text> =
                found.iter().map(|group| group.map_or("", |matched| matched.as_str()).into()).collect();
            take(found.get(0).map_or(0..0, |whole| whole.range()), &groups)
        })
    }
}

fn gave_up(cause: fancy_regex::Error) -> Error {
    Error::plain(format_args!("a regular expression passes the limit on backtracking: {cause}"))
}

type Translated<T> = std::result::Result<T, &'static str>;

struct Translator<'a> {
    symbols: Peekable<Chars<'a>>,
    flags: &'a str,
    out: String,
    /// Of classes inside classes.
    depth: usize,
    groups: u32,
    parents: Vec<u32>,
    /// The numbers of the groups that are not closed yet. One that captures nothing has 0.
    open: Vec<u32>,
}

/// What follows a backslash.
enum Escape {
    Character(char),
    Class(String),
}

/// The flag `x` drops the white space outside classes.
fn without_layout(pattern: &str) -> String {
    let (mut depth, mut is_escaped) = (0, false);
    let is_kept = |&symbol: &char| {
        if depth > 0 || !is_space(symbol) {
            depth += if is_escaped { 0 } else { i32::from(symbol == '[') - i32::from(symbol == ']') };
            is_escaped = !is_escaped && symbol == '\\';
            return true;
        }
        false
    };
    pattern.chars().filter(is_kept).collect()
}

fn literal(symbol: char) -> String {
    if symbol.is_ascii_alphanumeric() { symbol.into() } else { format!("\\x{{{:x}}}", u32::from(symbol)) }
}

fn ranges(ranges: &[(char, char)]) -> String {
    ranges.iter().map(|&(low, high)| format!("{}-{}", literal(low), literal(high))).collect()
}

impl Translator<'_> {
    fn translate(&mut self) -> Translated<()> {
        let mut can_repeat = false;
        while let Some(symbol) = self.symbols.next() {
            let was_repeatable = std::mem::replace(&mut can_repeat, true);
            match symbol {
                _ if self.flags.contains('q') => self.out += &literal(symbol),
                '*' | '+' | '?' | '{' if !was_repeatable => return Err("there is nothing to repeat"),
                '*' | '+' | '?' | '{' => {
                    self.quantifier(symbol)?;
                    can_repeat = false;
                }
                '(' => {
                    self.open_group()?;
                    can_repeat = false;
                }
                '|' => {
                    self.out.push('|');
                    can_repeat = false;
                }
                ')' if self.open.pop().is_none() => return Err("a ) closes nothing"),
                // No line starts after the last line end.
                '^' if self.flags.contains('m') => self.out += "(?:\\A|^(?!\\z))",
                ')' | '^' | '$' => self.out.push(symbol),
                ']' | '}' => return Err("] and } must be escaped"),
                '.' => self.out += if self.flags.contains('s') { "(?s:.)" } else { "[^\\n\\r]" },
                '[' => self.class()?,
                '\\' if self.symbols.peek().is_some_and(|next| ('1'..='9').contains(next)) => {
                    self.back_reference()?
                }
                '\\' => match self.escape()? {
                    Escape::Character(symbol) => self.out += &literal(symbol),
                    Escape::Class(class) => self.out += &format!("(?-i:{class})"),
                },
                _ => self.out += &literal(symbol),
            }
        }
        Ok(())
    }

    /// What follows a `(`.
    fn open_group(&mut self) -> Translated<()> {
        if self.symbols.next_if_eq(&'?').is_none() {
            self.parents.push(self.open.iter().copied().max().unwrap_or(0));
            self.groups += 1;
            self.open.push(self.groups);
            self.out += "(";
        } else if self.symbols.next() == Some(':') {
            self.open.push(0);
            self.out += "(?:";
        } else {
            return Err("only (?: may start with (?");
        }
        Ok(())
    }

    /// The digits after a backslash. `\12` is group 12 if there are so many, and else group 1 and a `2`.
    fn back_reference(&mut self) -> Translated<()> {
        let mut group = self.symbols.next().and_then(|digit| digit.to_digit(10)).unwrap_or(0);
        while let Some(digit) = self.symbols.peek().and_then(|next| next.to_digit(10))
            && 10 * group + digit <= self.groups
        {
            group = 10 * group + digit;
            self.symbols.next();
        }
        if group > self.groups || self.open.contains(&group) {
            return Err("a reference must come after the end of its group");
        }
        // A group that took no part matches the empty string.
        self.out += &format!("(?({group})\\{group}|)");
        Ok(())
    }

    fn quantifier(&mut self, symbol: char) -> Translated<()> {
        self.out.push(symbol);
        if symbol == '{' {
            let counts: String =
                std::iter::from_fn(|| self.symbols.next_if(|&next| next.is_ascii_digit() || next == ','))
                    .collect();
            if self.symbols.next() != Some('}')
                || !counts.starts_with(char::is_numeric)
                || counts.matches(',').count() > 1
            {
                return Err("a { must start a count, or be escaped");
            }
            let bounds = counts.split(',').filter_map(|count| count.parse::<u64>().ok());
            if !bounds.is_sorted() {
                return Err("the least count is above the greatest");
            }
            self.out += &(counts + "}");
        }
        self.out.extend(self.symbols.next_if_eq(&'?'));
        Ok(())
    }

    /// What follows a `[`.
    fn class(&mut self) -> Translated<()> {
        self.depth += 1;
        self.out += if self.symbols.next_if_eq(&'^').is_some() { "[[^" } else { "[[" };
        let start = self.out.len();
        loop {
            let low = match self
                .symbols
                .next()
                .filter(|_| self.depth < limits::NESTING)
                .ok_or("a [ is not closed")?
            {
                ']' if self.out.len() > start => break self.out += "]]",
                '-' if self.symbols.next_if_eq(&'[').is_some() => {
                    self.out += "]--";
                    self.class()?;
                    self.symbols.next_if_eq(&']').ok_or("a difference must end its class")?;
                    break self.out += "]";
                }
                '[' | ']' => return Err("in a class, [ and ] must be escaped"),
                '\\' => self.escape()?,
                symbol => Escape::Character(symbol),
            };
            let mut ahead = self.symbols.clone();
            let is_range = ahead.next() == Some('-') && !matches!(ahead.next(), Some('[' | ']') | None);
            match low {
                Escape::Class(class) => self.out += &class,
                Escape::Character(low) if is_range => {
                    let high = self.symbols.nth(1).unwrap_or(low);
                    let Escape::Character(high) =
                        (if high == '\\' { self.escape()? } else { Escape::Character(high) })
                    else {
                        return Err("a range must end in one character");
                    };
                    self.out += &ranges(&[(low, high)]);
                }
                Escape::Character(only) => self.out += &literal(only),
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn escape(&mut self) -> Translated<Escape> {
        let symbol = self.symbols.next().ok_or("it ends in a backslash")?;
        let members = match symbol {
            'n' => return Ok(Escape::Character('\n')),
            'r' => return Ok(Escape::Character('\r')),
            't' => return Ok(Escape::Character('\t')),
            _ if "\\|.-^?*+{}()[]$".contains(symbol) => return Ok(Escape::Character(symbol)),
            's' | 'S' => "\\x20\\t\\n\\r".to_owned(),
            'd' | 'D' => "\\p{Nd}".to_owned(),
            'w' | 'W' => "\\p{L}\\p{M}\\p{N}\\p{S}".to_owned(),
            'i' | 'I' => ranges(NAME_STARTS) + "\\x3a",
            'c' | 'C' => ranges(NAME_STARTS) + &ranges(NAME_FOLLOWERS) + "\\x3a",
            'p' | 'P' if self.symbols.next() == Some('{') => {
                let name: String = std::iter::from_fn(|| self.symbols.next_if(|&next| next != '}')).collect();
                self.symbols
                    .next()
                    .and_then(|_| property(&name))
                    .ok_or("there is no such category or block")?
            }
            _ => return Err("there is no such escape"),
        };
        Ok(Escape::Class(format!("[{}{members}]", if symbol.is_uppercase() { "^" } else { "" })))
    }
}

/// The members of a category such as `Lu`, or of a block such as `IsBasicLatin`.
fn property(name: &str) -> Option<String> {
    let Some(wanted) = name.strip_prefix("Is") else {
        return CATEGORIES.split(' ').any(|known| known == name).then(|| format!("\\p{{{name}}}"));
    };
    let wanted = if wanted == "Greek" { "GreekandCoptic" } else { wanted };
    let starts = (0..=u32::from(char::MAX)).step_by(BLOCK_ALIGNMENT).filter_map(char::from_u32);
    let block = starts
        .filter_map(unicode_blocks::find_unicode_block)
        .find(|block| block.name().chars().filter(|&symbol| symbol != ' ').eq(wanted.chars()))?;
    Some(ranges(&[(char::from_u32(block.start())?, char::from_u32(block.end())?)]))
}
