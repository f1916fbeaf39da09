//! The one way in which JSON is not YAML.

use std::borrow::Cow;

/// JSON may write an emoji as two `\u` escapes, which YAML refuses. They become the character itself.
pub fn as_yaml(text: &str) -> Cow<'_, str> {
    if !text.contains("\\u") || serde_json::from_str::<serde::de::IgnoredAny>(text).is_err() {
        return text.into();
    }
    let mut yaml = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find('\\') {
        yaml.push_str(&rest[..start]);
        rest = &rest[start..];
        let pair = rest.get(..PAIR_BYTES).filter(|pair| pair.starts_with("\\u"));
        match pair.and_then(|pair| serde_json::from_str::<char>(&format!("\"{pair}\"")).ok()) {
            Some(character) => {
                yaml.push(character);
                rest = &rest[PAIR_BYTES..];
            }
            // In valid JSON, an ASCII character follows each backslash.
            None => {
                yaml.push_str(&rest[..2]);
                rest = &rest[2..];
            }
        }
    }
    (yaml + rest).into()
}

const PAIR_BYTES: usize = r"\ud83d\ude00".len();
