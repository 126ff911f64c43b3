//! gzip and zip, with a bound on what they unpack to.

use std::collections::HashMap;
use std::io::{self, Chain, Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::model::Problem;
use crate::read::fault::{Fault, Result};
use crate::read::limits::{UNPACKED_ALLOWANCE, UNPACKED_GROWTH};

/// The bytes that tell a container.
const SIGNATURE: u64 = 4;

/// An input with its first bytes put back.
type Rejoined<R> = Chain<Cursor<Vec<u8>>, R>;

/// The bytes of an input, unpacked if it is gzip.
pub enum Input<R> {
    Unopened(R),
    Plain(Rejoined<R>),
    /// With how much it has unpacked to.
    Gzip(Box<MultiGzDecoder<Counted<Rejoined<R>>>>, u64),
    Spent,
}

pub struct Counted<R>(R, u64);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&read| self.1 += read as u64)
    }
}

impl<R: Read> Input<R> {
    /// Looks at the first bytes, once. A zip file has its index at the end, so it is read whole.
    pub fn open(&mut self) -> Result<Option<Archive>> {
        let mut reader = match std::mem::replace(self, Self::Spent) {
            Self::Unopened(reader) => reader,
            opened => {
                *self = opened;
                return Ok(None);
            }
        };
        let mut bytes = Vec::new();
        let mut read = |most: u64, bytes: &mut Vec<u8>| {
            reader.by_ref().take(most).read_to_end(bytes).map_err(|error| Fault::unreadable(&error))
        };
        read(SIGNATURE, &mut bytes)?;
        *self = match bytes[..] {
            [b'P', b'K', 3 | 5, 4 | 6] => {
                read(UNPACKED_ALLOWANCE, &mut bytes)?;
                return Archive::new(bytes).map(Some);
            }
            [0x1f, 0x8b, ..] => {
                Self::Gzip(Box::new(MultiGzDecoder::new(Counted(Cursor::new(bytes).chain(reader), 0))), 0)
            }
            _ => Self::Plain(Cursor::new(bytes).chain(reader)),
        };
        Ok(None)
    }

    pub const fn is_packed(&self) -> bool {
        matches!(self, Self::Gzip(..) | Self::Spent)
    }
}

impl<R: Read> Read for Input<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Unopened(reader) => reader.read(buffer),
            Self::Plain(reader) => reader.read(buffer),
            Self::Gzip(decoder, unpacked) => {
                let read = decoder.read(buffer)?;
                *unpacked += read as u64;
                if *unpacked > allowance_for(decoder.get_ref().1) { Err(too_large()) } else { Ok(read) }
            }
            Self::Spent => Ok(0),
        }
    }
}

const fn allowance_for(packed: u64) -> u64 {
    UNPACKED_ALLOWANCE + UNPACKED_GROWTH * packed
}

fn too_large() -> io::Error {
    let limit = format!("{} MiB plus {UNPACKED_GROWTH} times its packed size", UNPACKED_ALLOWANCE >> 20);
    io::Error::new(io::ErrorKind::QuotaExceeded, format!("the container unpacks past the limit of {limit}"))
}

pub struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    /// The index of each member by its name in lower case.
    folded_names: HashMap<String, usize>,
    /// How much more may be unpacked.
    allowance: u64,
}

impl Archive {
    fn new(bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() as u64 > UNPACKED_ALLOWANCE {
            let limit = UNPACKED_ALLOWANCE >> 20;
            return Err(Fault::no_puzzle(format_args!("this zip container passes the limit of {limit} MiB")));
        }
        let allowance = allowance_for(bytes.len() as u64);
        let zip =
            ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged("the zip container", &error))?;
        let folded = |index: usize| Some((zip.name_for_index(index)?.ok()?.to_lowercase(), index));
        Ok(Self { folded_names: (0..zip.len()).filter_map(folded).collect(), zip, allowance })
    }

    /// Office files name their members in any case.
    fn index_of(&self, name: &str) -> Option<usize> {
        self.zip.index_for_name(name).or_else(|| self.folded_names.get(&name.to_lowercase()).copied())
    }

    pub fn has(&self, name: &str) -> bool {
        self.index_of(name).is_some()
    }

    pub fn unpack(&mut self, name: &str) -> Result<Vec<u8>> {
        let member =
            self.index_of(name).ok_or(ZipError::FileNotFound).and_then(|index| self.zip.by_index(index));
        let (member, mut bytes) = (member.map_err(|error| damaged(name, &error))?, Vec::new());
        // The stated size refuses most large members at no cost, and the count those that lie.
        let fits = member.size() <= self.allowance;
        member
            .take(if fits { self.allowance + 1 } else { 0 })
            .read_to_end(&mut bytes)
            .map_err(|error| damaged(name, &error.into()))?;
        let left = self.allowance.checked_sub(bytes.len() as u64).filter(|_| fits);
        self.allowance = left.ok_or_else(|| Fault::unreadable(&too_large()))?;
        Ok(bytes)
    }
}

fn damaged(what: &str, error: &ZipError) -> Box<Fault> {
    let cause = if let ZipError::Io(cause) = error { cause.to_string() } else { error.to_string() };
    Fault::general(Problem::Unreadable, format!("cannot unpack {what}: {cause}"))
}
