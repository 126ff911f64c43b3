//! The encodings of results and of unparsed text, under the names that Java knows them by.

use encoding_rs::Encoding;

/// The letters of ISO-8859-9, each with the byte that it takes from Latin-1.
const TURKISH: [(char, u8); 6] =
    [('Ğ', 0xd0), ('İ', 0xdd), ('Ş', 0xde), ('ğ', 0xf0), ('ı', 0xfd), ('ş', 0xfe)];

fn latin5_of(byte: u8) -> char {
    TURKISH.iter().find(|&&(_, code)| code == byte).map_or(byte.into(), |&(letter, _)| letter)
}

fn byte_of(symbol: char) -> u8 {
    TURKISH.iter().find(|&&(letter, _)| letter == symbol).map_or(symbol as u8, |&(_, byte)| byte)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Charset {
    #[default]
    Utf8,
    /// Big-endian with a byte-order mark.
    Utf16,
    Utf16Be,
    Utf16Le,
    /// The characters below this one, each as a byte: ASCII or Latin-1.
    Below(u32),
    /// ISO-8859-9, which is Latin-1 but for six Turkish letters.
    Latin5,
    Legacy(&'static Encoding),
}

impl Charset {
    pub fn named(name: &str) -> Option<Self> {
        let plain = name.to_ascii_lowercase().replace(['-', '_'], "");
        Some(match plain.as_str() {
            "utf8" => Self::Utf8,
            "utf16" => Self::Utf16,
            "utf16be" | "unicodebigunmarked" => Self::Utf16Be,
            "utf16le" | "unicodelittleunmarked" => Self::Utf16Le,
            // The web takes these three for wider encodings of Windows.
            "ascii" | "usascii" | "iso646us" => Self::Below(0x80),
            "iso88591" | "88591" | "latin1" | "l1" => Self::Below(0x100),
            "iso88599" | "88599" | "latin5" | "l5" => Self::Latin5,
            _ => {
                // Java has `ISO8859_2`, `EUC_JP` and `SJIS`.
                let labels = [name, &plain, &name.replace('_', "-"), &plain.replace("iso8859", "iso-8859-")];
                let encoding =
                    labels.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))?;
                let is_wider_than_named =
                    encoding.name().starts_with("windows") && !name.contains("125") && !name.contains("874");
                Self::Legacy(
                    Some(encoding)
                        .filter(|&encoding| encoding.output_encoding() == encoding && !is_wider_than_named)?,
                )
            }
        })
    }

    pub fn has(self, symbol: char) -> bool {
        match self {
            Self::Below(limit) => u32::from(symbol) < limit,
            Self::Latin5 => latin5_of(byte_of(symbol)) == symbol,
            Self::Legacy(encoding) => !encoding.encode(symbol.encode_utf8(&mut [0; 4])).2,
            _ => true,
        }
    }

    /// The bytes of a text whose characters the charset has.
    pub fn encode(self, text: String) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16 | Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Below(_) | Self::Latin5 => text.chars().map(byte_of).collect(),
            Self::Legacy(encoding) => encoding.encode(&text).0.into_owned(),
        }
    }

    /// `None` for bytes that the charset does not have. A byte-order mark wins over the charset.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        let (encoding, mark) = match (Encoding::for_bom(bytes), self) {
            (Some(marked), _) => marked,
            (None, Self::Utf8) => (encoding_rs::UTF_8, 0),
            (None, Self::Utf16 | Self::Utf16Be) => (encoding_rs::UTF_16BE, 0),
            (None, Self::Utf16Le) => (encoding_rs::UTF_16LE, 0),
            (None, Self::Legacy(encoding)) => (encoding, 0),
            (None, Self::Latin5) => return Some(bytes.iter().copied().map(latin5_of).collect()),
            (None, Self::Below(_)) => {
                return bytes
                    .iter()
                    .map(|&byte| Some(char::from(byte)).filter(|&symbol| self.has(symbol)))
                    .collect();
            }
        };
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]).map(Into::into)
    }
}
