//! What the name of an element, attribute, key or column suggests.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::has_word;
use crate::model::Label;
use crate::read::syntax::sink::local_name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// The day on which a puzzle was made or changed.
    Created,
    Description,
    /// A wrapper around labels.
    Info,
    /// A kind of puzzle or of cell.
    Kind,
    /// A style class or state, which may mark a cell but states no rule.
    Class,
    /// Certainly a kind of puzzle.
    Variant,
    Size,
    /// The number of the first row and column.
    Base,
    BoxWidth,
    BoxHeight,
    Diagonal,
    Hyper,
    /// Another variant, such as killer or kropki, or a switch for one.
    Unsupported,
    /// The extra clues of such a variant.
    Cages,
    /// Such clues, or something harmless of the same name.
    MayBeClues,
    /// Earlier moves or states of a game.
    History,
    Script,
    /// Never holds a puzzle or a cell.
    Ignored,
    #[default]
    Other,
}

impl Role {
    /// Whether it names what is said about a puzzle, such as its author or its size.
    pub const fn is_property(self) -> bool {
        use Role::*;
        self.is_label()
            || matches!(self, Info | Kind | Variant | Size | Base | Box | BoxWidth | BoxHeight | Regions)
            || matches!(self, Diagonal | Hyper | Unsupported | Cages | MayBeClues)
    }

    /// Whether a value under such a name is meant as a puzzle.
    pub const fn holds_puzzle(self) -> bool {
        matches!(self, Self::Puzzle | Self::Givens | Self::Grid)
    }

    pub const fn is_label(self) -> bool {
        use Role::*;
        matches!(self, Name | Collection | Author | Level | Date | Created | Id | Description)
    }
}

const WORDS: &[(Role, &str)] = &[
    (Role::Puzzle, "puzzle sudoku game board grille spiel raetsel rätsel tablero tabuleiro puzzel jeu juego"),
    (Role::Pack, "puzzles sudokus games boards pack grilles"),
    (Role::Grid, "grid matrix cells values data digits squares fields rows gitter griglia"),
    (
        Role::Givens,
        "givens given clues clue problem quiz quizzes question initial init start original preset unsolved task mission challenge aufgabe vorgabe enonce",
    ),
    (
        Role::Solution,
        "solution solutions soln solved answer answers answerkey correct loesung lösung solucion solución soluzione solucao oplossing",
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
    (Role::Id, "id key uid uuid"),
    (
        Role::Fixed,
        "fixed fix default show mask fixe fest fijo fisso fixo locked readonly disabled hint static const constant prefilled predefined revealed visible shown display displayed vorgegeben",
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
    (Role::Date, "date datum fecha"),
    (Role::Description, "description"),
    (Role::Info, "info meta metadata head header about properties property settings"),
    (Role::Kind, "type kind mode typ"),
    (Role::Class, "class role state status origin"),
    (Role::Variant, "variant variants variation rules rule constraint constraints"),
    (Role::Size, "size order layout dimension dim side cols columns width height taille groesse"),
    (Role::Base, "base indexbase"),
    (Role::BoxWidth, "boxwidth blockwidth regionwidth boxcols blockcols boxcolumns"),
    (Role::BoxHeight, "boxheight blockheight regionheight boxrows blockrows"),
    (Role::Diagonal, "diagonal diagonals xsudoku sudokux"),
    (Role::Hyper, "hyper windoku"),
    (Role::Unsupported, "killer samurai kropki antiknight antiking nonconsecutive evenodd disjointgroups"),
    (
        Role::Cages,
        "cage cages killercage killercages thermo thermos thermometer thermometers renban whispers \
     palindrome palindromes sandwichsum littlekillersum sandwich sandwiches betweenline quadruple extraregion extraregions \
     xv germanwhispers regionsum regionsumline entropicline zipperline lockoutline",
    ),
    (Role::MayBeClues, "arrow arrows sums inequality inequalities dots"),
    (Role::History, "history undo redo moves actions commandstack undostack redostack"),
    (Role::Script, "script"),
    (Role::Ignored, "style symbols alphabet annotation trackedchanges"),
];

/// Parts of a compound name that leave its role to the rest, as in `isFixed` or `rowNumber`.
const FILLERS: [&str; 23] = [
    "is", "has", "data", "puzzle", "sudoku", "game", "board", "grid", "cell", "folder", "table", "position",
    "pos", "coord", "number", "num", "nr", "index", "idx", "id", "value", "string", "text",
];

/// What stands before or after the event in the name of a date, as in `publish_date` and `createdAt`.
const DATE_AFFIXES: [&str; 14] = [
    "datetime",
    "timestamp",
    "dateof",
    "date",
    "datum",
    "time",
    "day",
    "tag",
    "at",
    "on",
    "for",
    "from",
    "after",
    "until",
];
/// The events, each in the forms that name a date on their own and in those that need an affix.
const PUBLICATION: [&str; 2] = [
    "published publication released scheduled posted issued golive embargo erscheint veroeffentlicht veröffentlicht parution",
    "publish publishing pub release schedule post issue live print run air available due launch display unlock visible valid \
     erscheinungs veroeffentlichungs veröffentlichungs fechadepublicacion depublication deparution",
];
const CREATION: [&str; 2] = ["created generated", "create creation"];

/// Whether a name is that of the day of an event.
fn dates(stem: &str, [alone, with_affix]: [&str; 2]) -> bool {
    let mut events =
        DATE_AFFIXES.into_iter().filter_map(|affix| stem.strip_suffix(affix).or(stem.strip_prefix(affix)));
    has_word(alone, stem) || events.any(|event| has_word(alone, event) || has_word(with_affix, event))
}

/// Where a puzzle has several labels of one kind, that with the lowest rank counts.
///
/// A grade or a rating beside a level is a solver's opinion of it, and a plain `date` may be any.
pub fn rank_of(name: &str) -> u8 {
    match &*stem(name) {
        "grade" | "date" | "datum" | "fecha" => 1,
        "rating" => 2,
        _ => 0,
    }
}

/// Whether a name can only mean the number of a grid's rows, unlike `width`, `order` or `cellSize`.
pub fn names_exact_size(name: &str) -> bool {
    const WORDS: &str = "size gridsize boardsize puzzlesize sudokusize datasize dimension dim taille groesse";
    has_word(WORDS, &stem(name))
}

/// Whether an answer names its puzzle under this name.
pub fn is_reference(name: &str) -> bool {
    let stem = stem(name);
    let of_puzzle = ["puzzle", "sudoku", "game"].into_iter().find_map(|noun| stem.strip_prefix(noun));
    has_word("for forid of ref refid idref rid reference linkend href solves answers", &stem)
        || of_puzzle
            .is_some_and(|rest| rest.is_empty() || has_word("id ref no nr num number index name", rest))
}

/// The label of which a list such as `names` has one for each puzzle.
pub fn label_of_list(name: &str) -> Option<Label> {
    let stem = stem(name);
    let singular =
        stem.strip_suffix("ies").map(|rest| format!("{rest}y")).or(stem.strip_suffix('s').map(String::from));
    let label = |name: &str| match role_of(name) {
        Role::Name => Some(Label::Name),
        Role::Level => Some(Label::Level),
        Role::Date => Some(Label::Date),
        Role::Id => Some(Label::Id),
        _ => None,
    };
    label(&stem).or_else(|| label(&singular?))
}

/// Whether cells that are listed under this name may be those of a rule, and not of a game or a remark.
pub fn may_name_cells(name: &str) -> bool {
    const PARTS: &str = "highlight select cursor focus error errat mistake conflict candidate symmetr technique comment solv elimin";
    // These are parts of other words too, as in `stepline`.
    const ENDINGS: &str = "hint clash step note mark move log empty";
    let stem = stem(name);
    let is_ending = |word: &str| {
        stem.rsplit_once(word)
            .is_some_and(|(_, rest)| ["", "s", "es", "ed", "cells", "edcells", "list"].contains(&rest))
    };
    !PARTS.split(' ').any(|part| stem.contains(part)) && !ENDINGS.split(' ').any(is_ending)
}

/// Whether a list under this name is one of cells that are special in some unknown way, as `evenCells` is.
pub fn names_marked_cells(name: &str) -> bool {
    stem(name).strip_suffix("cells").is_some_and(|kind| {
        role_of(kind) == Role::Other
            && !has_word("all filled open missing remaining removed wrong invalid", kind)
    })
}

/// Whether a part of a cage or a cell only says how it looks.
pub fn is_decoration(name: &str) -> bool {
    const WORDS: &str =
        "color colour fill stroke style outline outlinec fontc background border comment note count xmlns";
    let stem = stem(name);
    has_word(WORDS, &stem) || stem.ends_with("color") || stem.ends_with("colour")
}

/// Whether a name is a common one for some cells that belong together, or for a list of such groups.
pub fn names_group(name: &str) -> bool {
    has_word("group region area zone block shape set cluster piece", stem(name).trim_end_matches('s'))
}

/// A name in lower case, without its prefix, punctuation or trailing number.
pub fn stem(name: &str) -> String {
    let letters =
        local_name(name).chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase);
    let mut stem: String = letters.collect();
    stem.truncate(stem.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).len());
    stem
}

pub fn role_of(name: &str) -> Role {
    let stem = stem(name);
    // A numbered `MiniSudoku00` may be a box or a cell.
    let is_numbered = name.ends_with(|symbol: char| symbol.is_ascii_digit());
    let by_part = || match () {
        () if stem.contains("killer") || stem.contains("samurai") => Some(Role::Unsupported),
        () if names_earlier_day(&stem) && ["solution", "answer"].iter().any(|word| stem.ends_with(word)) => {
            Some(Role::Solution)
        }
        () if stem.contains("sudoku") && !is_numbered => Some(Role::Puzzle),
        () if dates(&stem, PUBLICATION) => Some(Role::Date),
        () => dates(&stem, CREATION).then_some(Role::Created),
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
        WORDS
            .iter()
            .flat_map(|&(role, words)| words.split_ascii_whitespace().map(move |word| (word, role)))
            .collect()
    });
    let exact = ROLES.get(stem).copied();
    if exact.is_some() || fillers_left == 0 {
        return exact;
    }
    let rests = FILLERS.iter().filter_map(|filler| stem.strip_prefix(filler));
    let rests = rests.chain(FILLERS.iter().filter_map(|filler| stem.strip_suffix(filler)));
    // A lone letter is too little to go by, unless it is a coordinate.
    rests
        .filter(|&rest| rest.len() > 1 || rest == "x" || rest == "y")
        .find_map(|rest| compound(rest, fillers_left - 1))
}

/// Whether a name or a value says that something belongs to an earlier issue, as `yesterdaysSolution` does.
pub fn names_earlier_day(text: &str) -> bool {
    let text = text.to_lowercase();
    ["yesterday", "previous", "lastweek", "last week", "last-week", "gestern", "vortag"]
        .iter()
        .any(|word| text.contains(word))
}
