//! A level's `setup`: what authors write, and the checked plan that matches start from.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::army::Army;
use super::board::{Board, HexId, MAX_RADIUS};
use super::rules::{AtLimit, Field, Income, Position, Stack};
use super::stock::{Resource, Stock};
use crate::core::engine::{KeyPath, NumberKey, Random, Seat, Seed, SetupError, Terms, Word};
use crate::core::text;

const DEFAULT_ROUNDS: u32 = 100;
const DEFAULT_ARMY: Army = Army([10, 0, 0]);
const DEFAULT_STOCK: Stock = Stock([10, 10, 10]);
/// With this, no count passes a billion on the largest board in the longest match.
const MAX_AMOUNT: u32 = 100_000;

/// The board, the opening position and the rules in force.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// `classic` (18 hexes, the default), or `{radius: N}` for a hexagon of radius 1 to 12.
    pub board: Shape,
    /// The resource on each hex, as in `{4: gold}`, or `{}` for none. By default they are drawn from the seed.
    pub resources: Option<BTreeMap<NumberKey, Resource>>,
    /// By seat, the `[swordsmen, archers, knights]` on each hex. By default, 10 swordsmen in the seat's corner.
    pub armies: Vec<BTreeMap<NumberKey, [u32; 3]>>,
    /// By seat, what it has to spend. By default, 10 of each resource.
    pub stocks: Vec<Amounts>,
    /// When a resource hex pays. The default is `once`.
    pub income: Income,
    /// Who wins when the rounds run out. The default is `draw`.
    pub at_limit: AtLimit,
}

/// A seat's stock. A resource that is left out is 0.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Amounts {
    /// Every unit costs gold.
    pub gold: u32,
    /// Archers and knights cost wood.
    pub wood: u32,
    /// Swordsmen and knights cost metal.
    pub metal: u32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// 18 hexes, in rows of 4, 3, 4, 3 and 4.
    #[default]
    Classic,
    /// A hexagon with this many rings around its centre, from 1 to 12.
    Radius(u32),
}

// Derived, this would want YAML's `!radius 3` and refuse `{radius: 3}`.
impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Hexagon {
            radius: u32,
        }

        struct NameOrRadius;
        impl<'de> de::Visitor<'de> for NameOrRadius {
            type Value = Shape;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("`classic`, or a size such as `{radius: 3}`")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Shape, E> {
                if name == "classic" {
                    Ok(Shape::Classic)
                } else {
                    Err(E::invalid_value(de::Unexpected::Str(name), &self))
                }
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Shape, A::Error> {
                Hexagon::deserialize(de::value::MapAccessDeserializer::new(map))
                    .map(|size| Shape::Radius(size.radius))
            }
        }
        deserializer.deserialize_any(NameOrRadius)
    }
}

#[derive(Debug)]
pub struct Plan {
    pub field: Field,
    pub generates_resources: bool,
    stacks: Vec<Stack>,
    stocks: [Stock; 2],
}

impl Plan {
    pub fn new(setup: &Setup, terms: &Terms) -> Result<Self, Vec<SetupError>> {
        let board = match setup.board {
            Shape::Classic => Board::classic(),
            Shape::Radius(radius @ 1..=MAX_RADIUS) => Board::with_radius(radius),
            Shape::Radius(radius) => {
                let message = format!("a board can't have the radius {radius}; use 1 to {MAX_RADIUS}");
                return Err(vec![SetupError::new(KeyPath::of("board").key("radius"), message)]);
            }
        };
        let mut checker = Checker { board: &board, errors: Vec::new() };
        let resources = checker.resources(setup);
        let stacks = checker.armies(setup);
        let stocks = checker.stocks(setup);
        if !checker.errors.is_empty() {
            return Err(checker.errors);
        }
        let field = Field {
            board: Rc::new(board),
            resources,
            income: setup.income,
            at_limit: setup.at_limit,
            max_rounds: terms.max_rounds.unwrap_or(DEFAULT_ROUNDS),
        };
        Ok(Self { field, generates_resources: setup.resources.is_none(), stacks, stocks })
    }

    pub fn opening(&self, seed: Seed) -> Position {
        let mut field = self.field.clone();
        if self.generates_resources {
            self.scatter(&mut field.resources, &mut Random::for_game(seed));
        }
        Position::opening(field, self.stacks.clone(), self.stocks)
    }

    /// Puts resources on two fifths of the hexes but the corners, in pairs that a half turn swaps, each kind in turn.
    fn scatter(&self, resources: &mut [Option<Resource>], random: &mut Random) {
        let board = &self.field.board;
        let mut taken = vec![false; board.size()];
        self.stacks.iter().for_each(|stack| taken[stack.hex.index()] = true);
        let pairs = board.hexes().map(|hex| [hex, board.twin(hex)].map(HexId::index));
        let mut free: Vec<[usize; 2]> = pairs.filter(|&[a, b]| a < b && !taken[a] && !taken[b]).collect();
        let wanted = (((board.size() - 2) / 2 * 2 + 2) / 5).min(free.len());
        let mut kinds = Resource::ALL.to_vec();
        random.shuffle(&mut free);
        random.shuffle(&mut kinds);
        for (pair, &kind) in free[..wanted].iter().zip(kinds.iter().cycle()) {
            pair.iter().for_each(|&hex| resources[hex] = Some(kind));
        }
    }
}

/// Reads the keys that depend on the board, and collects every problem.
struct Checker<'a> {
    board: &'a Board,
    errors: Vec<SetupError>,
}

impl Checker<'_> {
    fn resources(&mut self, setup: &Setup) -> Vec<Option<Resource>> {
        let mut resources = vec![None; self.board.size()];
        for (&number, &resource) in setup.resources.iter().flatten() {
            if let Some(hex) = self.hex(KeyPath::of("resources").key(number.0), number) {
                resources[hex.index()] = Some(resource);
            }
        }
        resources
    }

    fn armies(&mut self, setup: &Setup) -> Vec<Stack> {
        self.two_seats("armies", setup.armies.len());
        let seats = Seat::all(2).zip(self.board.corners());
        let unlisted = seats.skip(setup.armies.len());
        let mut stacks: Vec<Stack> =
            unlisted.map(|(owner, hex)| Stack { hex, owner, army: DEFAULT_ARMY }).collect();
        for (owner, armies) in Seat::all(2).zip(&setup.armies) {
            let key = KeyPath::of("armies").index(owner.0);
            if armies.is_empty() {
                let corner = self.board.corners()[owner.0];
                self.refuse(
                    key.clone(),
                    format!("{owner} has no units; give it some, as in `{{{corner}: [10, 0, 0]}}`"),
                );
            }
            for (&number, &counts) in armies {
                let key = key.key(number.0);
                for (kind, count) in counts.into_iter().enumerate() {
                    self.amount(key.index(kind), count);
                }
                let Some(hex) = self.hex(key.clone(), number) else { continue };
                if Army(counts).is_empty() {
                    self.refuse(
                        key,
                        format!("the army on hex {hex} is empty; give it a unit, or leave the hex out"),
                    );
                } else if let Some(other) = stacks.iter().find(|stack| stack.hex == hex) {
                    self.refuse(key, format!("{} starts on hex {hex} too; choose another hex", other.owner));
                }
                stacks.push(Stack { hex, owner, army: Army(counts) });
            }
        }
        stacks
    }

    fn stocks(&mut self, setup: &Setup) -> [Stock; 2] {
        self.two_seats("stocks", setup.stocks.len());
        std::array::from_fn(|seat| {
            let Some(&Amounts { gold, wood, metal }) = setup.stocks.get(seat) else { return DEFAULT_STOCK };
            let stock = Stock([gold, wood, metal]);
            for &resource in Resource::ALL {
                self.amount(KeyPath::of("stocks").index(seat).key(resource), stock[resource]);
            }
            stock
        })
    }

    fn hex(&mut self, key: KeyPath, number: NumberKey) -> Option<HexId> {
        let number = i64::try_from(number.0).unwrap_or(i64::MAX);
        self.board.hex(number).map_err(|message| self.refuse(key, message)).ok()
    }

    fn amount(&mut self, key: KeyPath, amount: u32) {
        if amount > MAX_AMOUNT {
            let [amount, most] = [amount, MAX_AMOUNT].map(|number| text::grouped(number.into()));
            self.refuse(key, format!("{amount} is too much; use at most {most}"));
        }
    }

    fn two_seats(&mut self, key: &str, entries: usize) {
        if entries > 2 {
            let message = format!(
                "`{key}` has {entries} {}, and Hex has two seats; give one entry for each",
                if entries == 1 { "entry" } else { "entries" }
            );
            self.refuse(KeyPath::of(key).index(2), message);
        }
    }

    fn refuse(&mut self, key: KeyPath, message: String) {
        self.errors.push(SetupError::new(key, message));
    }
}
