//! The stylesheet's own search, which only its `verbose` messages need.

use crate::model::CLASSIC_CELLS;
use crate::solve::order::FILL_ORDER;

/// The literal text of each message, in the pieces that stand around its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Messages {
    /// Before the digit, the candidates and the index.
    pub trying: [String; 3],
    /// Before the digit and the index.
    pub only: [String; 2],
    pub dead_end: String,
    pub done: String,
    pub invalid: String,
}

impl Default for Messages {
    fn default() -> Self {
        Self {
            trying: ["Trying \n   ", " out of a possible \n   ", " at index \n   "].map(String::from),
            only: ["Only one value\n       ", " for index\n       "].map(String::from),
            dead_end: "! Cannot go any further !".to_owned(),
            done: "Done!".to_owned(),
            invalid: "! Invalid board - The starting board is not correct".to_owned(),
        }
    }
}

impl Messages {
    /// Takes the texts from one of the original's declarations, as a copy lays them out.
    pub fn adopt(&mut self, declaration: &str, texts: &[String]) {
        match (declaration, texts) {
            ("function tryValues", [digit, candidates, index]) => {
                self.trying = [digit, candidates, index].map(String::clone)
            }
            ("function populateValues", [digit, index, dead_end, done]) => {
                self.only = [digit, index].map(String::clone);
                (self.dead_end, self.done) = (dead_end.clone(), done.clone());
            }
            ("function solveSudoku", [invalid]) => self.invalid = invalid.clone(),
            _ => {}
        }
    }
}

struct Search<'a> {
    messages: &'a Messages,
    say: &'a mut dyn FnMut(&str),
    /// The digits in each row, column and box, as bits.
    used: [u16; 27],
}

const fn houses_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// Says the steps up to, but without, the closing message.
pub fn trace(givens: &[u8; CLASSIC_CELLS], messages: &Messages, say: &mut dyn FnMut(&str)) {
    let mut search = Search { messages, say, used: [0; 27] };
    givens.iter().enumerate().for_each(|(cell, &digit)| {
        houses_of(cell).into_iter().for_each(|house| search.used[house] |= 1 << digit)
    });
    let blanks: Vec<usize> = FILL_ORDER.into_iter().filter(|&cell| givens[cell] == 0).collect();
    search.fill(&blanks);
}

impl Search<'_> {
    fn fill(&mut self, blanks: &[usize]) -> bool {
        let Some((&cell, rest)) = blanks.split_first() else { return true };
        let Messages { trying, only, dead_end, .. } = self.messages;
        let used = houses_of(cell).into_iter().fold(0, |used, house| used | self.used[house]);
        let digits: Vec<u8> = (1..=9).filter(|digit| used >> digit & 1 == 0).collect();
        if digits.is_empty() {
            (self.say)(dead_end);
        }
        for (tried, digit) in digits.iter().enumerate() {
            if digits.len() == 1 {
                (self.say)(&format!("{}{digit}{}{}", only[0], only[1], cell + 1));
            } else {
                let rest: String =
                    digits[tried + 1..].iter().flat_map(|other| [' ', char::from(b'0' + other)]).collect();
                (self.say)(&format!(
                    "{}{digit}{}{digit}{rest}{}{}",
                    trying[0],
                    trying[1],
                    trying[2],
                    cell + 1
                ));
            }
            houses_of(cell).into_iter().for_each(|house| self.used[house] ^= 1 << digit);
            if self.fill(rest) {
                return true;
            }
            houses_of(cell).into_iter().for_each(|house| self.used[house] ^= 1 << digit);
        }
        false
    }
}
