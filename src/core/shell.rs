//! Users' text in a command that someone will paste into a shell.
//!
//! A page that was written on one system is read on others, so the quoting does not depend on where rhaid
//! runs. It has to suit Unix shells, PowerShell and `cmd.exe` at once.

use std::path::Path;

use super::files::with_slashes;
use super::text::printable_line;

/// One word of a command.
///
/// Every shell reads a bare word or double quotes alike. A character that double quotes don't protect needs
/// single ones, which `cmd.exe` lacks. Such a word is still right in a Unix shell.
pub fn word(text: &str) -> String {
    let text = printable_line(text);
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./:+".contains(letter);
    if !text.is_empty() && text.chars().all(is_plain) {
        text
    } else if !text.contains(needs_single_quotes) {
        format!("\"{text}\"")
    } else if !text.contains(needs_double_quotes) {
        format!("'{text}'")
    } else {
        let letters: Vec<char> = text.chars().collect();
        let runs = letters.chunk_by(|&a, &b| needs_single_quotes(a) == needs_single_quotes(b));
        let quoted = |run: &[char]| {
            let quote = if needs_single_quotes(run[0]) { '\'' } else { '"' };
            format!("{quote}{}{quote}", String::from_iter(run))
        };
        runs.map(quoted).collect()
    }
}

/// A path as one word. Windows takes `/` too, and to other shells `\` is special.
pub fn path(path: &Path) -> String {
    word(&with_slashes(path))
}

/// PowerShell takes curly quotes for straight ones.
fn needs_single_quotes(letter: char) -> bool {
    "$`\\!\"“”„".contains(letter)
}

/// Single quotes themselves, and what `cmd.exe` would act on between them.
fn needs_double_quotes(letter: char) -> bool {
    "'‘’‚‛&|<>^".contains(letter)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_word_gets_the_quotes_that_most_shells_know() {
        for (text, quoted) in [
            ("cup/José.rhai", "cup/José.rhai"),
            ("", r#""""#),
            ("my bot (1).rhai", r#""my bot (1).rhai""#),
            ("O'Neil & co", r#""O'Neil & co""#),
            ("a,b", r#""a,b""#),
            ("$(rm x)", "'$(rm x)'"),
            ("a&b!.rhai", r#""a&b"'!'".rhai""#),
        ] {
            assert_eq!(word(text), quoted);
        }
        assert_eq!(path(&Path::new("my cup").join("bot.rhai")), r#""my cup/bot.rhai""#);
    }

    proptest! {
        #[test]
        fn a_unix_shell_reads_back_any_word(text in "[ -~é“’]{0,12}") {
            prop_assert_eq!(shlex::split(&word(&text)), Some(vec![text]));
        }
    }
}
