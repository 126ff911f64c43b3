//! The values of `--rules`.

use anyhow::{Context, Result, ensure};
use gridpress::{Arrangement, Cell, ReadOptions, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Diagonal,
    Hyper,
    Classic,
    Arrangement(Arrangement),
    /// The top left cell of one of several grids.
    Corner(Cell),
}

const NAMES: [(&str, Rule); 7] = [
    ("diagonal", Rule::Diagonal),
    ("hyper", Rule::Hyper),
    ("classic", Rule::Classic),
    ("samurai", Rule::Arrangement(Arrangement::Samurai)),
    ("sohei", Rule::Arrangement(Arrangement::Sohei)),
    ("windmill", Rule::Arrangement(Arrangement::Windmill)),
    ("butterfly", Rule::Arrangement(Arrangement::Butterfly)),
];

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        let named = NAMES.into_iter().find(|(name, _)| *name == text).map(|(_, rule)| rule);
        let corner = || {
            let (row, column) = text.strip_prefix('r')?.split_once('c')?;
            Some(Self::Corner(Cell::new(row.parse().ok()?, column.parse().ok()?)))
        };
        let names = NAMES.map(|(name, _)| name).join(", ");
        named.or_else(corner).with_context(|| format!("expected one of {names}, or a corner such as r7c7"))
    }

    /// The layout must have been set.
    pub fn apply(rules: &[Self], options: &mut ReadOptions) -> Result<()> {
        const TWICE: &str = "--rules states more than one way in which the grids overlap";
        for &rule in rules {
            match rule {
                Self::Diagonal => options.diagonals = true,
                Self::Hyper => options.hyper = true,
                Self::Classic => options.classic = true,
                Self::Arrangement(named) => {
                    ensure!(*options.arrangement.get_or_insert(named) == named, TWICE)
                }
                Self::Corner(corner) => options.corners.push(corner),
            }
        }
        if !options.corners.is_empty() {
            ensure!(options.arrangement.is_none(), TWICE);
            let boxes = options.layout.clone().unwrap_or(Rules::CLASSIC);
            let board = boxes.overlapping(&options.corners).context("--rules")?;
            ensure!(board.corners().len() > 1, "--rules needs the corners of at least two grids");
        }
        Ok(())
    }
}
