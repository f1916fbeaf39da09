//! Holds a game's place in the list until its rules exist. It refuses every level.

use crate::engine::*;
use crate::script::{Api, Scripted};

pub enum Pending<const N: usize> {}

#[rustfmt::skip]
impl<const N: usize> Game for Pending<N> {
    const NAME: &'static str = ["dungeon", "duel", "hex", "yatzy", "war"][N];
    type Setup = serde_json::Value;
    type Plan = std::convert::Infallible;
    type View = ();
    type Action = String;
    fn plan(_: Self::Setup, _: &Terms) -> Result<Self::Plan, Vec<SetupError>> { Err(vec![SetupError::new(KeyPath::default(), "this game has no rules yet")]) }
    fn outline(plan: &Self::Plan) -> Outline { match *plan {} }
    fn start(plan: &Self::Plan, _: usize, _: Seed) -> Self { match *plan {} }
    fn is_over(&self) -> bool { match *self {} }
    fn round(&self) -> u32 { match *self {} }
    fn asks(&self, _: &mut Vec<Ask>) {}
    fn view(&self, _: Actor) {}
    fn check(&self, _: Ask, _: &String) -> Result<(), String> { match *self {} }
    fn step(&mut self, _: &[Answer<String>], _: &mut Log) {}
    fn drop_out(&mut self, _: Actor, _: &mut Log) {}
    fn standing(&self, _: Seat) -> Standing { match *self {} }
    fn explain(&self, _: Seat) -> Option<String> { None }
    fn scene(&self, _: Seat) -> Scene { match *self {} }
    fn sight(_: &()) -> String { String::new() }
    fn controls(_: &(), _: Decision, _: &[Pick]) -> Controls { Controls::default() }
}

#[rustfmt::skip]
impl<const N: usize> Scripted for Pending<N> {
    const EXAMPLE_ACTION: &'static str = "";
    fn declare(_: &mut Api) {}
    fn action(_: Decision, _: rhai::Dynamic) -> Result<Chosen<String>, crate::script::NotAnAction> { Err(crate::script::NotAnAction::Other(String::new())) }
}

#[cfg(test)]
#[rustfmt::skip]
impl<const N: usize> super::testing::RandomPlay for Pending<N> {
    fn random_level(_: &mut Random) -> (Self::Setup, Terms) { Default::default() }
    fn random_action(&self, _: Ask, _: &mut Random) -> String { match *self {} }
    fn audit(&self, _: &Self) -> Result<(), String> { match *self {} }
}
