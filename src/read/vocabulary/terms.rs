//! The names under which files list cages and other constraints, and the names of their parts.

use crate::read::syntax::sink::local_name;

/// No term has more bytes.
const LONGEST: usize = 24;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Term {
    /// One cage, as a rule.
    Cage,
    /// A list or a map of cages.
    Cages,
    Sum,
    /// A sum, or a count of anything.
    Total,
    /// The sums for a map of cages.
    Sums,
    Totals,
    /// The cells of a cage.
    Members,
    /// Further houses, or perhaps the usual ones.
    Houses,
    ExtraHouses,
    Odd,
    Even,
    /// A map of the odd and the even cells.
    Parity,
    /// The corners of overlapping grids, or perhaps the grids themselves.
    Grids,
    #[default]
    None,
}

impl Term {
    pub const fn is_sum(self) -> bool {
        matches!(self, Self::Sum | Self::Total)
    }

    /// Whether what has this name may list constraints.
    pub const fn is_list(self) -> bool {
        !matches!(self, Self::Sum | Self::Total | Self::Members | Self::None)
    }
}

/// The term that a name stands for, whatever its case, digits, punctuation or `data-` prefix.
/// It runs for each field of each row of CSV, so it allocates nothing.
pub fn term_of(name: &str) -> Term {
    let (mut letters, mut length) = ([0; LONGEST], 0);
    for byte in local_name(name).bytes().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) {
        let Some(letter) = letters.get_mut(length) else { return Term::None };
        (*letter, length) = (byte.to_ascii_lowercase(), length + 1);
    }
    let stem = std::str::from_utf8(&letters[..length]).unwrap_or_default();
    match stem.strip_prefix("data").unwrap_or(stem) {
        "cage" | "killercage" | "sumcage" | "cageid" | "cageindex" | "cagenumber" | "kaefig" | "käfig"
        | "jaula" | "gabbia" | "kooi" | "gaiola" => Term::Cage,
        "cages" | "killercages" | "sumcages" | "cagelist" | "cagemap" | "cagegrid" | "cageids"
        | "cagelayout" | "cagenumbers" | "kaefige" | "käfige" | "jaulas" | "gabbie" | "kooien"
        | "gaiolas" => Term::Cages,
        "sum" | "cagesum" | "cagetotal" | "targetsum" | "totalsum" | "summe" | "somme" | "suma" | "somma"
        | "soma" | "som" | "addsto" | "addsupto" | "sumsto" => Term::Sum,
        "total" | "target" | "totale" | "totaal" => Term::Total,
        "sums" | "cagesums" | "cagetotals" | "cagevalues" | "summen" | "sommes" | "sumas" => Term::Sums,
        "totals" | "targets" => Term::Totals,
        "cells" | "cell" | "members" | "member" | "squares" | "square" | "fields" | "indices" | "indexes"
        | "cellids" | "cellindices" | "positions" | "coords" | "coordinates" | "at" | "zellen" | "zelle"
        | "felder" | "cases" | "cellules" | "celdas" | "casillas" | "celle" => Term::Members,
        "houses" => Term::Houses,
        "extrahouse" | "extrahouses" | "extraregion" | "extraregions" | "extragroup" | "extragroups"
        | "additionalregions" | "additionalhouses" => Term::ExtraHouses,
        "odd" | "odds" | "oddcell" | "oddcells" | "isodd" => Term::Odd,
        "even" | "evens" | "evencell" | "evencells" | "iseven" => Term::Even,
        "parity" | "parities" | "oddeven" | "evenodd" => Term::Parity,
        "grids" => Term::Grids,
        _ => Term::None,
    }
}
