//! Duel: two fighters, a secret build, and a secret stance in every round.

mod action;
mod api;
mod attack;
mod controls;
mod rules;
mod scene;
mod setup;
mod stats;
#[cfg(test)]
mod tests;
mod view;

pub use rules::Duel;
