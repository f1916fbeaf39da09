//! Text as editors really save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads UTF-8, UTF-16 with a BOM or Windows-1252, and turns every line end into `\n`.
pub fn decode(bytes: &[u8]) -> String {
    SavedText::read(bytes).text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A file's text with its own line ends, and what it takes to save other text in the same way.
pub struct SavedText {
    pub text: String,
    encoding: &'static Encoding,
    bom: Vec<u8>,
}

impl SavedText {
    pub fn read(bytes: &[u8]) -> Self {
        let without_bom = || (if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }, 0);
        let (encoding, start) = Encoding::for_bom(bytes).unwrap_or_else(without_bom);
        let text = encoding.decode_without_bom_handling(&bytes[start..]).0.into_owned();
        Self { text, encoding, bom: bytes[..start].to_vec() }
    }

    pub fn save_alike(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.bom.clone();
        match self.encoding {
            encoding if encoding == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            encoding if encoding == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            encoding => bytes.extend(&*encoding.encode(text).0),
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_reads_the_same() {
        let saved: [&[u8]; 5] = [
            "é\nb".as_bytes(),
            "\u{feff}é\r\nb".as_bytes(),
            b"\xe9\rb",
            b"\xff\xfe\xe9\0\r\0\n\0b\0",
            b"\xfe\xff\0\xe9\0\n\0b",
        ];
        for bytes in saved {
            assert_eq!(decode(bytes), "é\nb");
        }
    }
}
