//! Hexes, armies, stocks and battles, as a script's values.

use rhai::{Array, Dynamic};

use crate::core::engine::Word;
use crate::core::games::hex::army::{Army, Unit};
use crate::core::games::hex::battle::Battle;
use crate::core::games::hex::stock::{Resource, Stock};
use crate::core::games::hex::view::HexView;
use crate::core::script::{Api, ScriptResult, word};
use crate::core::text;

/// More of one kind than any match can reach, and few enough that two such counts add up exactly.
const MAX_COUNT: u32 = 1_000_000_000;

pub fn declare(api: &mut Api) {
    hexes(api);
    armies(api);
    stocks(api);
    battles(api);
}

fn hexes(api: &mut Api) {
    api.value_type::<HexView>("hex", "One space of the board, and what is on it.");
    api.comparable::<HexView>();
    api.declare(
        "hex.id -> int",
        "Its number. Hexes are numbered from 0, in reading order.",
        "let home = me.mine[0].id;",
    )
    .property(|hex: &HexView| hex.id.number());
    api.declare(
        "hex.neighbors -> [int]",
        "The ids of the adjacent hexes, lowest first.",
        "for id in me.mine[0].neighbors { print(me.hex(id)); }",
    )
    .property(|hex: &HexView| {
        hex.board.neighbors(hex.id).iter().map(|id| Dynamic::from_int(id.number())).collect::<Array>()
    });
    api.declare(
        "hex.owner -> owner",
        "Whose units are on it: `\"me\"`, `\"enemy\"` or `\"none\"`.",
        "let hostile = me.hex(4).owner == \"enemy\";",
    )
    .property(|hex: &HexView| hex.owner.name());
    api.declare(
        "hex.army -> army",
        "The units on it; an empty army if there are none.",
        "let guards = me.theirs[0].army;",
    )
    .property(|hex: &HexView| hex.army);
    api.declare(
        "hex.resource -> resource?",
        "What it yields, or `\"\"`.",
        "let mines = me.hexes.filter(|hex| hex.resource == \"gold\");",
    )
    .property(|hex: &HexView| hex.resource.map_or("", Word::name));
    api.declare(
        "hex.q -> int",
        "Its axial column, which grows to the right along a row.",
        "let column = me.mine[0].q;",
    )
    .property(|hex: &HexView| i64::from(hex.board.place(hex.id).q));
    api.declare("hex.r -> int", "Its axial row, which grows downwards.", "let row = me.mine[0].r;")
        .property(|hex: &HexView| i64::from(hex.board.place(hex.id).r));
}

fn armies(api: &mut Api) {
    api.value_type::<Army>(
        "army",
        "A number of each unit. Armies work with `+`, `-` (each count stops at 0) and `==`.",
    );
    api.comparable::<Army>();
    api.operator("+", |a: &Army, b: Army| counted((*a + b).0.map(i64::from)));
    api.operator("-", |a: &Army, b: Army| Ok(*a - b));
    api.declare(
        "army(swordsmen: int, archers: int, knights: int) -> army",
        "An army of those numbers, for `march`, `deploy` and `battle`.",
        "let mixed = army(10, 0, 0) + army(0, 5, 0);",
    )
    .query(|swordsmen: i64, archers: i64, knights: i64| counted([swordsmen, archers, knights]));
    api.declare(
        "army.swordsmen -> int",
        "Each one left after the knights' charge kills 2 archers.",
        "let foot = me.army.swordsmen;",
    )
    .property(|army: &Army| i64::from(army[Unit::Swordsmen]));
    api.declare(
        "army.archers -> int",
        "They strike first, and each kills 1 knight.",
        "let bows = me.army.archers;",
    )
    .property(|army: &Army| i64::from(army[Unit::Archers]));
    api.declare(
        "army.knights -> int",
        "Each one that the archers leave kills 3 swordsmen.",
        "let riders = me.army.knights;",
    )
    .property(|army: &Army| i64::from(army[Unit::Knights]));
    api.declare("army.total -> int", "All its units.", "let size = me.mine[0].army.total;")
        .property(|army: &Army| army.total());
}

pub fn counted(counts: [i64; 3]) -> ScriptResult<Army> {
    match Unit::ALL.iter().zip(counts).find(|(_, count)| !(0..=MAX_COUNT.into()).contains(count)) {
        None => Ok(Army(counts.map(|count| count as u32))),
        Some((unit, count)) => {
            Err(format!("an army can't have {count} {unit}; use 0 to {}", text::grouped(MAX_COUNT.into()))
                .into())
        }
    }
}

fn stocks(api: &mut Api) {
    api.value_type::<Stock>("stock", "An amount of each resource: what a player has, or what a lot costs.");
    api.comparable::<Stock>();
    api.declare(
        "cost(unit: unit) -> stock",
        "The price of a lot of 10. Swordsmen: 10 gold and 10 metal. Archers: 10 gold and 20 wood. Knights: 20 of each.",
        "let short = cost(\"archers\").wood - me.stock.wood;",
    )
    .function(|unit: &str| word(unit).map(Stock::cost));
    api.declare("stock.gold -> int", "Every unit costs gold.", "let gold = me.stock.gold;")
        .property(|stock: &Stock| i64::from(stock[Resource::Gold]));
    api.declare("stock.wood -> int", "Archers and knights cost wood.", "let wood = me.stock.wood;")
        .property(|stock: &Stock| i64::from(stock[Resource::Wood]));
    api.declare("stock.metal -> int", "Swordsmen and knights cost metal.", "let metal = me.stock.metal;")
        .property(|stock: &Stock| i64::from(stock[Resource::Metal]));
}

fn battles(api: &mut Api) {
    api.value_type::<Battle>("battle", "How a fight between two armies ends.");
    api.comparable::<Battle>();
    api.declare(
        "battle(attacker: army, defender: army) -> battle",
        "Works out a fight without having it. There are no dice, so the real one ends the same way.",
        "let forecast = battle(me.mine[0].army, me.theirs[0].army);",
    )
    .query(|attacker: Army, defender: Army| Ok(Battle::between(attacker, defender)));
    api.declare(
        "battle.winner -> winner",
        "`\"attacker\"`, `\"defender\"` or `\"tie\"`.",
        "let safe = battle(me.army, me.enemy_army).winner == \"attacker\";",
    )
    .property(|battle: &Battle| battle.winner.name());
    api.declare(
        "battle.attacker -> army",
        "The attackers who survive.",
        "let left = battle(me.army, army(0, 10, 0)).attacker.total;",
    )
    .property(|battle: &Battle| battle.attacker);
    api.declare(
        "battle.defender -> army",
        "The defenders who survive.",
        "let left = battle(me.enemy_army, me.army).defender.total;",
    )
    .property(|battle: &Battle| battle.defender);
}
