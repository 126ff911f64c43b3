//! A plain solver for any board with sums and parities, and random puzzles for it. It shares no code with the product.

use fastrand::Rng;

#[derive(Clone)]
pub struct Variant {
    pub size: usize,
    pub width: usize,
    /// The digits that each cell may hold. A hole has none.
    pub allowed: Vec<Vec<u8>>,
    /// Cells that must differ, and perhaps their sum.
    pub groups: Vec<(Vec<usize>, Option<u32>)>,
}

impl Variant {
    /// Grids with boxes of a width and a height, and with their top left cells, from 0, at some corners.
    pub fn grids((wide, tall): (usize, usize), corners: &[(usize, usize)]) -> Self {
        let size = wide * tall;
        let width = corners.iter().map(|corner| corner.1).max().unwrap() + size;
        let height = corners.iter().map(|corner| corner.0).max().unwrap() + size;
        let mut variant = Self { size, width, allowed: vec![Vec::new(); width * height], groups: Vec::new() };
        for (&(top, left), house) in
            corners.iter().flat_map(|corner| (0..size).map(move |house| (corner, house)))
        {
            let at = |row: usize, column: usize| (top + row) * width + left + column;
            let in_box = |nth| at(house / tall * tall + nth / wide, house % tall * wide + nth % wide);
            variant.groups.push(((0..size).map(|nth| at(house, nth)).collect(), None));
            variant.groups.push(((0..size).map(|nth| at(nth, house)).collect(), None));
            variant.groups.push(((0..size).map(in_box).collect(), None));
            (0..size).for_each(|nth| variant.allowed[at(house, nth)] = (1..=size as u8).collect());
        }
        variant
    }

    /// Whether a cell's digit suits the others, as far as those are there.
    fn fits(&self, cells: &[u8], cell: usize) -> bool {
        self.groups.iter().filter(|(group, _)| group.contains(&cell)).all(|(group, sum)| {
            let total: u32 = group.iter().map(|&member| u32::from(cells[member])).sum();
            let blanks = group.iter().filter(|&&member| cells[member] == 0).count() as u32;
            group.iter().all(|&other| other == cell || cells[other] != cells[cell])
                && sum.is_none_or(|sum| (total + blanks..=total + blanks * self.size as u32).contains(&sum))
        })
    }

    /// Up to `limit` solutions. Each cell tries its digits in the order in which they are `allowed`.
    pub fn solutions(&self, givens: &[u8], limit: usize) -> Vec<Vec<u8>> {
        let mut found = Vec::new();
        let holds = |cell: usize| {
            givens[cell] == 0 || (self.allowed[cell].contains(&givens[cell]) && self.fits(givens, cell))
        };
        if (0..givens.len()).all(holds) {
            self.extend(&mut givens.to_vec(), limit, &mut found);
        }
        found
    }

    fn extend(&self, cells: &mut [u8], limit: usize, found: &mut Vec<Vec<u8>>) {
        let mut best: Option<(usize, Vec<u8>)> = None;
        for cell in 0..cells.len() {
            if cells[cell] == 0
                && !self.allowed[cell].is_empty()
                && best.as_ref().is_none_or(|(_, digits)| digits.len() > 1)
            {
                let mut digits = self.allowed[cell].clone();
                digits.retain(|&digit| {
                    cells[cell] = digit;
                    self.fits(cells, cell)
                });
                cells[cell] = 0;
                best = best.filter(|(_, fewest)| fewest.len() <= digits.len()).or(Some((cell, digits)));
            }
        }
        let Some((cell, digits)) = best else { return found.push(cells.to_vec()) };
        for digit in digits {
            if found.len() < limit {
                cells[cell] = digit;
                self.extend(cells, limit, found);
                cells[cell] = 0;
            }
        }
    }

    /// A random complete board.
    pub fn filled(&self, rng: &mut Rng) -> Vec<u8> {
        let mut shuffled = self.clone();
        shuffled.allowed.iter_mut().for_each(|digits| rng.shuffle(digits));
        shuffled.solutions(&vec![0; self.allowed.len()], 1).remove(0)
    }
}

/// Cuts a complete board into cages of at most `largest` cells that touch, each with its sum.
pub fn cages(rng: &mut Rng, solution: &[u8], width: usize, largest: usize) -> Vec<(Vec<usize>, u32)> {
    let mut is_free: Vec<bool> = solution.iter().map(|&digit| digit > 0).collect();
    let mut all = Vec::new();
    while let Some(first) = is_free.iter().position(|&is_free| is_free) {
        let (mut cage, wanted) = (vec![first], rng.usize(2..=largest));
        is_free[first] = false;
        while cage.len() < wanted {
            let touches =
                |a: usize, b: usize| (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width) == 1;
            let fits = |&cell: &usize| {
                is_free[cell]
                    && cage.iter().any(|&member| touches(member, cell))
                    && cage.iter().all(|&member| solution[member] != solution[cell])
            };
            let Some(next) = rng.choice((0..solution.len()).filter(fits).collect::<Vec<_>>()) else { break };
            is_free[next] = false;
            cage.push(next);
        }
        let sum = cage.iter().map(|&cell| u32::from(solution[cell])).sum();
        all.push((cage, sum));
    }
    all
}
