//! What a name suggests. Shapes are recognised by content; names only settle what content cannot,
//! such as which coordinate is the row, and which of two grids is the answer.

use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One puzzle, with whatever belongs to it.
    Puzzle,
    /// Several puzzles.
    Pack,
    /// Some grid, or the data of one.
    Grid,
    Givens,
    Solution,
    /// A player's grid or entry.
    Progress,
    Table,
    Row,
    Column,
    Box,
    /// A map of the jigsaw regions.
    Regions,
    Cell,
    Blank,
    Value,
    /// A value or a serial number.
    Number,
    Index,
    Id,
    /// True of a given.
    Fixed,
    /// False of a given.
    Editable,
    Candidates,
    /// A table's heading cell or rows.
    Header,
    Name,
    Collection,
    Author,
    Level,
    Date,
    /// A wrapper around labels.
    Info,
    /// A kind of puzzle or cell, or a style class.
    Kind,
    /// Certainly a kind of puzzle.
    Variant,
    Size,
    /// The number of the first row and column.
    Base,
    BoxWidth,
    BoxHeight,
    Diagonal,
    Hyper,
    /// Part of a variant that is not supported.
    Foreign,
    /// Never holds a puzzle.
    Ignored,
    Other,
}

const WORDS: &[(Role, &str)] = &[
    (Role::Puzzle, "puzzle sudoku game board grille spiel raetsel rätsel tablero tabuleiro puzzel jeu juego"),
    (Role::Pack, "puzzles sudokus games boards pack grilles"),
    (Role::Grid, "grid matrix cells values data digits squares fields rows gitter griglia"),
    (
        Role::Givens,
        "givens given clues clue problem quiz quizzes question initial init start original preset unsolved task aufgabe vorgabe",
    ),
    (
        Role::Solution,
        "solution solutions solved answer answers correct loesung lösung solucion solución soluzione solucao oplossing",
    ),
    (Role::Progress, "progress current user player entries entered guess guesses saved attempt working"),
    (Role::Table, "table informaltable tgroup"),
    (Role::Row, "row r tr y line ligne zeile reihe fila riga linha rij rad rivi wiersz satir строка ряд 行"),
    (
        Role::Column,
        "column col c x colonne spalte columna colonna coluna kolom kolumn sarake kolumna sutun столбец 列",
    ),
    (
        Role::Box,
        "box block bloc blok bloque blocco region zone area nonet subgrid sector quadrant house cluster kasten caja",
    ),
    (Role::Regions, "regions areas zones blocks boxes pieces regionmap"),
    (Role::Cell, "cell td entry case feld zelle celda casilla cella"),
    (Role::Blank, "blank empty"),
    (Role::Value, "value val v digit wert zahl ziffer valeur chiffre valor valore waarde"),
    (Role::Number, "number num n no nr numero nummer"),
    (Role::Index, "index idx i pos position"),
    (Role::Id, "id key uid"),
    (
        Role::Fixed,
        "fixed fix default show mask fixe fest fijo fisso fixo locked readonly disabled hint static const constant prefilled predefined revealed visible shown vorgegeben",
    ),
    (
        Role::Editable,
        "editable canchange enabled userinput mutable changeable modifiable writable hidden contenteditable",
    ),
    (
        Role::Candidates,
        "candidate candidates cand pencil pencilmark pencilmarks mark marks note notes possible possibles possibilities option options",
    ),
    (Role::Header, "th thead tfoot colgroup colspec"),
    (
        Role::Name,
        "name title caption figcaption label heading h titel titre titulo título nom nombre nome naam",
    ),
    (Role::Collection, "collection"),
    (Role::Author, "author creator by setter constructor autor auteur autore"),
    (
        Role::Level,
        "level difficulty complexity rating grade niveau nivel schwierigkeit difficulte difficulté dificultad",
    ),
    (Role::Date, "date created published pubdate datum fecha"),
    (Role::Info, "info meta metadata head header about properties property settings"),
    (Role::Kind, "type kind class role state status origin mode typ"),
    (Role::Variant, "variant variation rules rule constraint constraints"),
    (Role::Size, "size order layout dimension dim side cols columns width height taille groesse"),
    (Role::Base, "base indexbase"),
    (Role::BoxWidth, "boxwidth blockwidth regionwidth boxcols blockcols boxcolumns"),
    (Role::BoxHeight, "boxheight blockheight regionheight boxrows blockrows"),
    (Role::Diagonal, "diagonal diagonals xsudoku sudokux"),
    (Role::Hyper, "hyper windoku"),
    (
        Role::Foreign,
        "cage cages killer samurai thermo thermometer kropki antiknight antiking nonconsecutive evenodd",
    ),
    (Role::Ignored, "history undo redo moves commandstack script style symbols alphabet"),
];

/// Parts of a compound name that leave its role to the rest, as in `isFixed` or `rowNumber`.
const FILLERS: [&str; 23] = [
    "is", "has", "data", "puzzle", "sudoku", "game", "board", "grid", "cell", "folder", "table", "position",
    "pos", "coord", "number", "num", "nr", "index", "idx", "id", "value", "string", "text",
];

/// A name in lower case, without its prefix, punctuation or trailing number.
pub fn stem(name: &str) -> String {
    let local = name.rsplit(':').next().unwrap_or(name);
    let letters = local.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase);
    let mut stem: String = letters.collect();
    stem.truncate(stem.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).len());
    stem
}

pub fn role_of(name: &str) -> Role {
    let stem = stem(name);
    let by_part = || {
        [("killer", Role::Foreign), ("samurai", Role::Foreign), ("sudoku", Role::Puzzle)]
            .into_iter()
            .find_map(|(part, role)| stem.contains(part).then_some(role))
    };
    // As in `iRow` and `cx`.
    let after_a_letter = || match stem.get(1..)? {
        "row" | "y" => Some(Role::Row),
        "col" | "x" => Some(Role::Column),
        _ => None,
    };
    compound(&stem, 2).or_else(by_part).or_else(after_a_letter).unwrap_or(Role::Other)
}

fn compound(stem: &str, fillers_left: usize) -> Option<Role> {
    static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
        WORDS.iter().flat_map(|&(role, words)| words.split(' ').map(move |word| (word, role))).collect()
    });
    let exact = ROLES.get(stem).copied();
    if exact.is_some() || fillers_left == 0 {
        return exact;
    }
    let fillers = || FILLERS.into_iter();
    let rests = fillers().filter_map(|filler| stem.strip_prefix(filler));
    let rests = rests.chain(fillers().filter_map(|filler| stem.strip_suffix(filler)));
    // A lone letter is too little to go by, unless it is a coordinate.
    rests
        .filter(|&rest| rest.len() > 1 || rest == "x" || rest == "y")
        .find_map(|rest| compound(rest, fillers_left - 1))
}

/// Whether a list of words with spaces between them has this one.
pub fn has_word(words: &str, word: &str) -> bool {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == b' ');
    let bytes = words.as_bytes();
    !word.is_empty()
        && words.contains(word)
        && words
            .match_indices(word)
            .any(|(at, _)| is_edge(bytes[..at].last()) && is_edge(bytes.get(at + word.len())))
}

/// The words of a value such as `class="cell given"`, in lower case.
pub fn words_in(value: &str) -> impl Iterator<Item = String> {
    value
        .split(|symbol: char| !symbol.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(32)
        .map(str::to_lowercase)
}

pub fn truth_of(value: &str) -> Option<bool> {
    match value.trim() {
        // Visual Basic writes true as -1.
        "1" | "-1" | "true" => Some(true),
        "0" | "false" => Some(false),
        other if other.len() > 5 => None,
        other => {
            let word = other.to_lowercase();
            let is_true = has_word("true yes y t on oui ja si sí vrai wahr", &word);
            (is_true || has_word("false no n f off non nein faux", &word)).then_some(is_true)
        }
    }
}
