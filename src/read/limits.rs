//! The bounds that keep time and memory small on any input. `docs/input.md` lists them for users.

/// Elements inside elements.
pub const NESTING: usize = 5_000;
/// Bytes in one tag, comment, run of text or line.
pub const TOKEN: usize = 16 << 20;
/// Attributes on one element.
pub const ATTRIBUTES: usize = 10_000;
/// Entities inside entities.
pub const ENTITY_NESTING: usize = 64;
/// Bytes that entities and default attributes may add, beyond [`ENTITY_GROWTH`] times the input so far.
pub const ENTITY_ALLOWANCE: u64 = 8 << 20;
pub const ENTITY_GROWTH: u64 = 4;
/// Elements and attributes in the element that holds one puzzle.
pub const RECORD_NODES: usize = 60_000;
/// Bytes in the element that holds one puzzle.
pub const RECORD_BYTES: u64 = 12 << 20;
/// Bytes in one run of text there.
pub const RECORD_TEXT: usize = 1 << 20;
/// Puzzles that wait for the labels, rules and answers that may follow them.
pub const LOOK_AHEAD: usize = 6_000;
/// Bytes that a container may unpack to, beyond [`UNPACKED_GROWTH`] times its own. Also those of included files.
pub const UNPACKED_ALLOWANCE: u64 = 256 << 20;
pub const UNPACKED_GROWTH: u64 = 20;
/// No grid has more children: 625 cells, and as many again for labels, groups and slips.
pub const MOST_CHILDREN: usize = 1_400;
/// Bytes of shared text in the cells of a workbook, beyond [`SHARED_TEXT_GROWTH`] times that text's own.
pub const SHARED_TEXT_ALLOWANCE: u64 = 32 << 20;
pub const SHARED_TEXT_GROWTH: u64 = 4;
/// Cages, sums, houses and lists of cells that one element states.
pub const MOST_CLUES: usize = 10_000;
