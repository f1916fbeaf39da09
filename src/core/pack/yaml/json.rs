//! The ways in which JSON is not YAML.

use std::borrow::Cow;

const PAIR_BYTES: usize = r"\ud83d\ude00".len();

/// Joins an emoji written as two `\u` escapes, and escapes what YAML takes only so. Other text is left alone.
pub fn as_yaml(text: &str) -> Cow<'_, str> {
    if serde_json::from_str::<serde::de::IgnoredAny>(text).is_err() {
        return text.into();
    }
    let mut yaml = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let (piece, bytes): (Cow<'_, str>, usize) = match next {
            // In valid JSON, an ASCII character follows each backslash.
            '\\' => pair(rest).map_or((rest[..2].into(), 2), |whole| (whole.to_string().into(), PAIR_BYTES)),
            '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                (format!("\\u{:04x}", u32::from(next)).into(), next.len_utf8())
            }
            _ => (rest[..next.len_utf8()].into(), next.len_utf8()),
        };
        yaml.push_str(&piece);
        rest = &rest[bytes..];
    }
    yaml.into()
}

fn pair(text: &str) -> Option<char> {
    let escapes = text.get(..PAIR_BYTES).filter(|escapes| escapes.starts_with("\\u"))?;
    serde_json::from_str(&format!("\"{escapes}\"")).ok()
}
