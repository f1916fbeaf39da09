//! Drives the real binary. All of it is one test program, which links once.

mod browser;
mod common;
mod compatibility;
mod course;
mod duel;
mod dungeon;
mod editor;
mod golden;
mod grade;
mod hex;
mod isolation;
mod layout;
mod manual;
mod mistakes;
mod output;
mod packs;
mod play;
mod replay;
mod run;
mod scripts;
mod terminal;
mod tournament;
mod war;
mod watch;
mod workers;
mod yatzy;
