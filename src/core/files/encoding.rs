//! Text as editors really save it.

use encoding_rs::{Encoding, WINDOWS_1252};

/// Reads UTF-8, UTF-16 with a BOM or Windows-1252, and turns every line end into `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = match (Encoding::for_bom(bytes), std::str::from_utf8(bytes)) {
        (Some((encoding, _)), _) => encoding.decode_with_bom_removal(bytes).0,
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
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
