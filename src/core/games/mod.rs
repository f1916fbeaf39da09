//! The only list of games, and the way from a game's name to its types.

mod custom;
mod duel;
mod dungeon;
mod hex;
#[cfg(test)]
mod testing;
mod war;
mod yatzy;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::custom::{RULES_FUNCTIONS, rules_interpreter};
use crate::core::engine::{Game, UnknownWord};
use crate::core::script::{Api, Scripted, api_of};

/// Work that needs a game's own types. See [`GameId::with`].
pub trait WithGame {
    type Output;

    fn run<G: Scripted>(self) -> Self::Output;
}

macro_rules! games {
    ($($folder:ident::$game:ident),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum GameId {
            $($game,)+
            /// Any game whose rules are a Rhai file of its pack.
            Custom,
        }

        impl GameId {
            pub const BUILT_IN: &[Self] = &[$(Self::$game),+];
            pub const ALL: &[Self] = &[$(Self::$game,)+ Self::Custom];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$game => $folder::$game::NAME,)+
                    Self::Custom => custom::Custom::NAME,
                }
            }

            pub fn with<W: WithGame>(self, work: W) -> W::Output {
                match self {
                    $(Self::$game => work.run::<$folder::$game>(),)+
                    Self::Custom => work.run::<custom::Custom>(),
                }
            }
        }

        #[cfg(test)]
        mod every_game {
            $(#[test]
            fn $folder() {
                super::testing::plays_soundly::<super::$folder::$game>();
            })+
        }
    };
}

games![dungeon::Dungeon, duel::Duel, hex::Hex, yatzy::Yatzy, war::War];

impl GameId {
    /// What a script with no `// pack:` line plays.
    pub const DEFAULT: Self = Self::ALL[0];

    pub fn named(name: &str) -> Result<Self, UnknownWord> {
        let found = Self::ALL.iter().copied().find(|game| game.name() == name);
        found.ok_or_else(|| UnknownWord::new("game", name, Self::ALL.iter().map(|game| game.name())))
    }

    /// Everything that this game's scripts can call.
    pub fn api(self) -> Api {
        struct Declare;
        impl WithGame for Declare {
            type Output = Api;

            fn run<G: Scripted>(self) -> Api {
                api_of::<G>()
            }
        }
        self.with(Declare)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
