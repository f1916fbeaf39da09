//! Students' ids as the names of files.

use crate::core::files::{Names, name_part};

const STEM_BYTES: usize = 100;

/// A name for each id that is valid, and its own, on every system: the id itself wherever that will do.
pub fn stems(ids: &[&str]) -> Vec<String> {
    let mut names = Names::default();
    // These go first, so that no altered id can take a classmate's.
    let kept: Vec<Option<String>> = ids.iter().map(|id| is_portable(id).then(|| names.claim(id))).collect();
    ids.iter().zip(kept).map(|(id, kept)| kept.unwrap_or_else(|| names.claim(&name_part(id)))).collect()
}

fn is_portable(id: &str) -> bool {
    // Windows refuses `con.smith` as it does `con`.
    let before_dot = id.split('.').next().unwrap_or_default().trim_end();
    (1..=STEM_BYTES).contains(&id.len())
        && id.chars().all(|letter| letter.is_alphanumeric() || "-_.@+ ()',".contains(letter))
        && id.trim_matches(['.', ' ']) == id
        && Names::default().claim(before_dot) == before_dot
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_id_that_will_do_is_its_own_name() {
        let ids = ["48213", "ada", "garcíajosé", "a.b@uni.example", "bot(1)", "com", "console"];
        assert_eq!(stems(&ids), ids);
        let changed = stems(&["../x", "Ada", "NUL", "ada", "com1.a", "x"]);
        assert_eq!(changed, ["x-2", "Ada", "NUL-2", "ada-2", "com1-a", "x"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn any_ids_get_separate_names_inside_the_folder(ids in prop::collection::vec("[aA./\\\\ ]{0,3}|(?s).{0,150}", 0..8)) {
            let stems = stems(&ids.iter().map(String::as_str).collect::<Vec<_>>());
            let folded: HashSet<String> = stems.iter().map(|stem| stem.to_lowercase()).collect();
            prop_assert_eq!(folded.len(), ids.len());
            for stem in stems {
                prop_assert!(!stem.contains(['/', '\\', ':', '\0']) && !stem.starts_with('.') && stem.len() < 200);
            }
        }
    }
}
