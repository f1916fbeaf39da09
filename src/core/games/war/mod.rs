//! War: the cards decide each battle, and its winner decides the order of the spoils.

mod api;
mod battle;
mod card;
mod controls;
mod rules;
mod scene;
mod setup;
mod stack;
#[cfg(test)]
mod tests;
mod view;

pub use rules::War;
