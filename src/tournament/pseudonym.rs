//! Made-up names, for showing results in class.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::Contender;
use crate::core::checksum::Checksum;

/// Neither list has a word that is in common use as a first name, or one that a student would mind.
const ADJECTIVES: &str = "Agile Alpine Arctic Astral Atomic Bold Bouncy Brisk Calm Cheerful Clever Coastal Cosmic \
    Curious Daring Dashing Dazzling Eager Electric Fearless Fizzy Flying Frosty Gentle Glowing Jaunty Leaping Lively \
    Lunar Magnetic Mighty Nimble Orbital Plucky Polar Purple Quiet Rapid Roaming Shiny Solar Sonic Speedy Steady \
    Striped Tidal Vivid Witty";
const ANIMALS: &str = "Aardvark Albatross Alpaca Antelope Armadillo Axolotl Bison Capybara Caribou Cheetah \
    Chinchilla Condor Cormorant Dolphin Dragonfly Firefly Flamingo Gecko Giraffe Hedgehog Ibex Iguana Impala \
    Kangaroo Koala Lemur Llama Lobster Meerkat Mongoose Narwhal Ocelot Octopus Okapi Orca Ostrich Panda Pangolin \
    Pelican Penguin Platypus Puffin Raccoon Seahorse Squirrel Tapir Toucan Wombat";
/// After this many draws that are all taken, a name gets a number too.
const PLAIN_DRAWS: u32 = 50;

/// Names everyone but the built-in bots, with no word that occurs in any of `real_names`.
///
/// A name is drawn from the script's text as well as the id, so that classmates, who know only the id,
/// can't work it out.
pub fn assign(contenders: &mut [Contender], real_names: &str) {
    let real_names: String = real_names.nfkd().filter(char::is_ascii).collect::<String>().to_lowercase();
    let lists = [ADJECTIVES, ANIMALS].map(|list| {
        list.split(' ')
            .map(|word| (!real_names.contains(&word.to_lowercase())).then_some(word))
            .collect::<Vec<_>>()
    });
    let mut taken = HashSet::new();
    for contender in contenders.iter_mut().filter(|contender| !contender.is_built_in) {
        let draw = |attempt: u32| {
            let parts = [contender.id.as_bytes(), contender.checksum.as_ref(), &attempt.to_le_bytes()];
            let checksum = Checksum::of_parts(parts);
            let mut numbers =
                checksum.as_ref().chunks(2).map(|two| usize::from(u16::from_le_bytes([two[0], two[1]])));
            let words = lists.iter().zip(&mut numbers).map(|(list, number)| list[number % list.len()]);
            let mut words: Vec<String> = words.flatten().map(str::to_owned).collect();
            if attempt >= PLAIN_DRAWS {
                words.extend(numbers.next().map(|number| number.to_string()));
            }
            (words.len() == lists.len() || attempt >= PLAIN_DRAWS).then(|| words.join(" "))
        };
        contender.pseudonym = (0..).filter_map(draw).find(|name| taken.insert(name.clone()));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::core::script::Script;

    fn pseudonyms(count: usize, real_names: &str) -> HashSet<String> {
        let script = Arc::new(Script::from_text("a.rhai", ""));
        let mut contenders: Vec<_> =
            (0..count).map(|id| Contender::new(&id.to_string(), script.clone())).collect();
        assign(&mut contenders, real_names);
        contenders.into_iter().filter_map(|contender| contender.pseudonym).collect()
    }

    #[test]
    fn any_number_of_entrants_get_different_names_with_no_word_of_a_real_one() {
        let names = pseudonyms(3000, "Ada KOALA\nboldben\nCy Tapír");
        assert_eq!(names.len(), 3000);
        assert!(names.iter().all(|name| ["Koala", "Bold", "Tapir"].iter().all(|word| !name.contains(word))));
        let numbers = pseudonyms(20, &format!("{ADJECTIVES} {ANIMALS}"));
        assert!(numbers.len() == 20 && numbers.iter().all(|name| name.parse::<u32>().is_ok()), "{numbers:?}");
    }
}
