//! Messages as they appear in the report and in feedback.

use quick_xml::escape::partial_escape;

/// `message` as HTML, with what stands between backticks shown as code.
pub fn with_code(message: &str) -> String {
    let escaped = partial_escape(message);
    if escaped.matches('`').count() % 2 == 1 {
        return escaped.into_owned();
    }
    let part = |(place, part): (usize, &str)| {
        if place % 2 == 1 { format!("<code>{part}</code>") } else { part.to_owned() }
    };
    escaped.split('`').enumerate().map(part).collect()
}
