//! Names for showing results in class.

use std::collections::HashSet;

use super::Contender;
use super::field::unique;
use crate::core::checksum::Checksum;

const ADJECTIVES: &str = "Amber Bold Brisk Calm Clever Copper Crimson Daring Eager Gentle Golden Hardy Indigo Jade \
    Jolly Keen Lively Lucky Merry Misty Nimble Noble Plucky Quiet Rapid Scarlet Silver Steady Sunny Swift Velvet Witty";
const ANIMALS: &str = "Badger Beaver Bison Crane Dolphin Falcon Ferret Finch Fox Gecko Hare Heron Ibex Kestrel Koala \
    Lemur Lynx Marten Moose Newt Orca Otter Owl Panda Puffin Raven Robin Seal Tapir Tiger Walrus Wren";

/// Names everyone but the built-in bots. A name is drawn from the script's text as well as the id, so
/// that classmates, who know only the id, can't work it out.
pub fn assign(field: &mut [Contender]) {
    let word = |words: &'static str, byte: u8| words.split(' ').cycle().nth(byte.into()).unwrap_or_default();
    let mut taken = HashSet::new();
    for contender in field.iter_mut().filter(|contender| !contender.is_built_in) {
        let draw = Checksum::of_parts([contender.id.as_bytes(), contender.checksum.as_ref()]);
        let plain = format!("{} {}", word(ADJECTIVES, draw.as_ref()[0]), word(ANIMALS, draw.as_ref()[1]));
        contender.pseudonym = Some(unique(&plain, ' ', &mut taken));
    }
}
