//! Any game whose rules are a Rhai file of its pack.
#![allow(dead_code, unused_imports)]

mod drawing;
mod moves;
