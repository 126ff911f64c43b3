//! lz-string's base 64, in which f-puzzles packs its links. It is LZW over UTF-16, with a table that starts empty.

/// Units of text that a link may unpack to. LZW's output can grow with the square of its input.
pub const MOST_UNPACKED: usize = 1 << 20;

/// The codes before this one announce a new unit of 8 or 16 bits, and the table's entries come after it.
const END: usize = 2;

#[derive(PartialEq, Eq)]
pub enum Failure {
    CutOff,
    Damaged,
    TooLarge,
}

/// `-` is what lz-string's form for addresses has in place of `/`.
pub fn sextet_of(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

/// Unpacks groups of six bits, and takes no more of them than the data has.
pub fn unpack(sextets: impl Iterator<Item = u8>) -> Result<String, Failure> {
    // Each group has its high bit first, and each number its low bit.
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |place| usize::from(sextet >> place & 1)));
    let mut number = |width: u32| {
        (0..width).try_fold(0, |number, place| Ok(number | bits.next().ok_or(Failure::CutOff)? << place))
    };
    // An entry is a range of the output, so the table copies no text.
    let (mut units, mut table) = (Vec::<u16>::new(), vec![0..0; END + 1]);
    let mut previous = None;
    loop {
        let (start, code) = (units.len(), number(table.len().ilog2() + 1)?);
        match (code, table.get(code), previous) {
            (END, ..) => return Ok(String::from_utf16_lossy(&units)),
            (..END, ..) => {
                units.push(number(8 << code)? as u16);
                table.push(start..start + 1);
            }
            (_, Some(entry), _) => units.extend_from_within(entry.clone()),
            // The entry that is about to be made: the previous string and its own first unit.
            (_, None, Some(previous)) if code == table.len() => {
                units.extend_from_within(previous..start);
                units.push(units[previous]);
            }
            _ => return Err(Failure::Damaged),
        }
        if units.len() > MOST_UNPACKED {
            return Err(Failure::TooLarge);
        }
        table.extend(previous.replace(start).map(|previous| previous..start + 1));
    }
}
