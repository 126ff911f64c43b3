//! What a source says about the size and rules of the puzzles in it.

use std::sync::Arc;

use crate::model::{GridError, Hint, HouseKind, Problem, Rules};
use crate::read::grid::draft::{Draft, Flaw};
use crate::read::grid::split;
use crate::read::grid::symbols::Symbol;
use crate::read::options::{CellOrder, ReadOptions};
use crate::read::vocabulary::{Role, has_word, stem, truth_of, words_in};

const PLAIN: &str = "classic standard normal regular plain default none sudoku row rows column columns box boxes basic traditional";
const DIAGONAL: &str = "x diagonal diagonals xsudoku sudokux";
const HYPER: &str = "hyper hypersudoku windoku nrc";
const JIGSAW: &str = "jigsaw irregular squiggly nonomino geometric aztec";
const FOREIGN: &str = "samurai tinysamurai killer killersudoku roxdoku mathdoku kenken calcudoku kakuro futoshiki \
    thermo kropki consecutive nonconsecutive sandwich arrow antiknight knight antiking percent asterisk centerdot \
    disjoint butterfly sohei twodoku argyle girandola evenodd oddeven greaterthan";

#[derive(Clone, Default)]
pub struct Declared {
    pub size: Option<usize>,
    order: Option<CellOrder>,
    base: Option<u8>,
    box_width: Option<usize>,
    box_height: Option<usize>,
    pub diagonals: bool,
    pub hyper: bool,
    jigsaw: bool,
    pub regions: Option<Result<Rules, GridError>>,
    /// A variant that is known and not supported.
    pub foreign: Option<Arc<str>>,
    /// A variant that is not known.
    unknown: Option<Arc<str>>,
    /// Whether anything beyond the size was declared.
    has_rules: bool,
}

impl Declared {
    pub const fn listens_to(role: Role) -> bool {
        use Role::*;
        matches!(
            role,
            Size | Base | BoxWidth | BoxHeight | Kind | Variant | Diagonal | Hyper | Regions | Foreign | Box
        )
    }

    /// Takes in an attribute, or an element with only text.
    pub fn hear(&mut self, role: Role, name: &str, value: &str) {
        let value = value.trim();
        let pair = value
            .split_once(['x', 'X', '×'])
            .and_then(|(a, b)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?)));
        let is_on = truth_of(value).unwrap_or(true);
        match role {
            Role::Size if order_in(value).is_some() => self.order = order_in(value),
            Role::Base => self.base = value.parse().ok().filter(|&base| base <= 1).or(self.base),
            Role::Size => {
                let size = value.parse().ok().or(pair.map(|(width, _): (usize, usize)| width));
                self.size =
                    size.filter(|size| (Rules::MIN_SIZE..=Rules::MAX_SIZE).contains(size)).or(self.size);
                return;
            }
            Role::BoxWidth => self.box_width = value.parse().ok(),
            Role::BoxHeight => self.box_height = value.parse().ok(),
            Role::Box if pair.is_some() => (self.box_width, self.box_height) = pair.unzip(),
            Role::Regions if region_labels(value).is_some() => {
                self.regions = region_labels(value).map(|labels| Rules::jigsaw(&labels))
            }
            Role::Diagonal => self.diagonals = is_on,
            Role::Hyper => self.hyper = is_on,
            Role::Foreign if is_on && !name.is_empty() => self.foreign = Some(foreign_name(name).into()),
            // A style class says how a thing looks, not what it is.
            Role::Kind if stem(name) == "class" => return,
            Role::Kind | Role::Variant if has_word(FOREIGN, &stem(value)) => {
                self.foreign = Some(value.into())
            }
            Role::Kind | Role::Variant if value.len() < 60 => {
                words_in(value).for_each(|word| self.hear_word(&word, role))
            }
            _ => return,
        }
        self.has_rules = true;
    }

    fn hear_word(&mut self, word: &str, role: Role) {
        self.diagonals |= has_word(DIAGONAL, word);
        self.hyper |= has_word(HYPER, word);
        self.jigsaw |= has_word(JIGSAW, word);
        if has_word(FOREIGN, word) {
            self.foreign = Some(word.into());
        } else if role == Role::Variant
            && ![PLAIN, DIAGONAL, HYPER, JIGSAW].iter().any(|words| has_word(words, word))
        {
            self.unknown = Some(word.into());
        }
    }

    /// Whether 81 cells make a classic puzzle, with nothing to check or say.
    #[inline]
    pub const fn leaves_classic(&self, options: &ReadOptions) -> bool {
        !self.has_rules
            && options.layout.is_none()
            && options.order.is_none()
            && !options.diagonals
            && !options.hyper
    }

    pub fn order(&self, options: &ReadOptions) -> Option<CellOrder> {
        options.order.or(self.order)
    }

    pub fn base(&self, options: &ReadOptions) -> Option<usize> {
        options.base.or(self.base).map(usize::from)
    }

    /// The size that the options or the source give.
    pub fn stated_size(&self, options: &ReadOptions) -> Option<usize> {
        let of_regions = || self.regions.as_ref()?.as_ref().ok().map(Rules::size);
        options.layout.as_ref().map(Rules::size).or_else(of_regions).or(self.size)
    }

    /// The boxes or regions that the options or the source give for this size.
    pub fn layout(&self, size: usize, options: &ReadOptions) -> Option<Rules> {
        let of_boxes = || {
            let width = self.box_width.or_else(|| size.checked_div(self.box_height?))?;
            Rules::with_boxes(width, self.box_height.or(size.checked_div(width))?).ok()
        };
        options
            .layout
            .clone()
            .or_else(|| self.regions.clone()?.ok())
            .or_else(|| of_boxes().filter(|boxes| boxes.size() == size))
    }

    pub fn rules_for(&self, draft: &mut Draft, options: &ReadOptions) -> Result<Rules, Flaw> {
        if let Some(variant) = &self.foreign {
            return Err(Flaw::unsupported(variant));
        }
        if let Some(variant) = &self.unknown {
            draft.assume(
                Hint::StateRules.after(format!("the variant \"{variant}\" is unknown and was ignored")),
            );
        }
        let (size, own) = (draft.size, draft.rules.take());
        let diagonals = self.diagonals || options.diagonals || own.as_ref().is_some_and(Rules::has_diagonals);
        let hyper = self.hyper || options.hyper || own.as_ref().is_some_and(Rules::has_hyper);
        let mut rules =
            match (options.layout.clone().or(own).or_else(|| self.layout(size, options)), &self.regions) {
                (Some(rules), _) => rules,
                (None, Some(Err(error))) => return Err(Flaw::damaged(error)),
                (None, _) if self.jigsaw => {
                    return Err(Flaw::refused(
                        Problem::Unsupported,
                        Hint::StateRegions.after("this jigsaw puzzle does not give its regions"),
                    ));
                }
                (None, _) => Rules::for_size(size)
                    .map_err(|error| Flaw::near_miss(error, None).with_hint(Hint::StateRegions))?,
            };
        if rules.size() != size {
            return Err(Flaw::damaged(format!(
                "it is {size}x{size}, but the stated boxes or regions are for {rules}"
            )));
        }
        if diagonals {
            rules = rules.and_diagonals();
        }
        if hyper { rules.and_hyper().map_err(Flaw::damaged) } else { Ok(rules) }
    }
}

/// The order that a value such as `column-major` names.
fn order_in(value: &str) -> Option<CellOrder> {
    let value = value.to_lowercase();
    let orders = [
        ("row", CellOrder::Rows),
        ("col", CellOrder::Columns),
        ("box", CellOrder::Boxes),
        ("block", CellOrder::Boxes),
    ];
    orders.into_iter().find_map(|(start, order)| {
        value.trim_start_matches("by").trim_start_matches(['-', ' ']).starts_with(start).then_some(order)
    })
}

fn foreign_name(name: &str) -> String {
    let stem = stem(name);
    let known = FOREIGN.split_ascii_whitespace().find(|variant| stem.contains(variant));
    known.unwrap_or("killer").to_owned()
}

/// The labels of a map of regions, if the text is long enough to be one.
pub fn region_labels(text: &str) -> Option<Vec<u8>> {
    let label = |symbol: &Symbol| match *symbol {
        Symbol::Number(number) => Some(number),
        Symbol::Letter(letter) => Some(100 + letter),
        _ => None,
    };
    (16..split::LONGEST_GRID)
        .contains(&text.len())
        .then(|| split::cells(text).symbols.iter().map(label).collect())?
}

/// The rules that a list of groups spells out, each as its cells' row-major indices.
pub fn rules_of_groups(size: usize, mut groups: Vec<Vec<usize>>) -> Result<Rules, Flaw> {
    groups.iter_mut().for_each(|group| group.sort_unstable());
    groups.sort();
    groups.dedup();
    let is_line = |group: &Vec<usize>| {
        group.iter().all(|cell| cell / size == group[0] / size)
            || group.iter().all(|cell| cell % size == group[0] % size)
    };
    groups.retain(|group| !is_line(group));
    let mut take = |wanted: Vec<Vec<usize>>| {
        let present = !wanted.is_empty()
            && groups.len() >= size + wanted.len()
            && wanted.iter().all(|group| groups.contains(group));
        groups.retain(|group| !(present && wanted.contains(group)));
        present
    };
    let diagonals =
        take(vec![(0..size).map(|i| i * size + i).collect(), (1..=size).map(|i| i * size - i).collect()]);
    let windows =
        Rules::for_size(size).and_then(Rules::and_hyper).map(|rules| rules.houses()).unwrap_or_default();
    let hyper = take(
        windows
            .into_iter()
            .filter(|house| house.kind == HouseKind::Window)
            .map(|house| house.cells)
            .collect(),
    );

    let label =
        |cell: usize| groups.iter().position(|group| group.contains(&cell)).map(|number| number as u8);
    let labels: Option<Vec<u8>> =
        (groups.len() == size).then(|| (0..size * size).map(label).collect()).flatten();
    let other = || {
        Flaw::refused(
            Problem::Unsupported,
            "groups of cells other than boxes, regions, diagonals and hyper boxes are not supported",
        )
    };
    let mut rules = Rules::jigsaw(&labels.ok_or_else(other)?).map_err(Flaw::damaged)?;
    if diagonals {
        rules = rules.and_diagonals();
    }
    if hyper { rules.and_hyper().map_err(Flaw::damaged) } else { Ok(rules) }
}
