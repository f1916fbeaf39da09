//! Tiles, positions and directions.

use rhai::{Array, ImmutableString};

use super::super::geometry::{Direction, Position};
use super::super::view::{Kind, Tile};
use crate::core::engine::Word;
use crate::core::script::{Api, ScriptResult, word};
use crate::core::text;

/// Far beyond any map, and further from overflow than a script has operations to walk.
const MAX_COORDINATE: u64 = 100_000_000;

pub fn declare(api: &mut Api) {
    tiles(api);
    occupants(api);
    positions(api);
    directions(api);
}

fn tiles(api: &mut Api) {
    api.value_type::<Tile>("tile", "One square of the map, as it was when you sensed it.");
    api.words::<Kind>();
    let is = |kind| move |tile: &Tile| tile.kind() == kind;
    api.declare(
        "tile.kind -> kind",
        "The first that applies of \"wall\", \"enemy\", \"ally\", \"captive\", \"exit\", \"item\", \"spawn\" and \"empty\".",
        "print(me.feel(\"right\").kind);",
    )
    .property(|tile: &Tile| tile.kind().name());
    api.declare(
        "tile.position -> position",
        "Where the tile is.",
        "let ahead = me.feel(\"right\").position;",
    )
    .property(|tile: &Tile| tile.position);
    api.declare(
        "tile.is_free -> bool",
        "Whether you can walk onto it: no wall and no unit.",
        "if me.feel(\"right\").is_free { return move(\"right\"); }",
    )
    .property(Tile::is_free);
    api.declare("tile.is_wall -> bool", "Whether it is a wall.", "let blocked = me.feel(\"right\").is_wall;")
        .property(is(Kind::Wall));
    api.declare(
        "tile.is_enemy -> bool",
        "Whether an enemy stands on it.",
        "if me.feel(\"right\").is_enemy { return attack(\"right\"); }",
    )
    .property(is(Kind::Enemy));
    api.declare(
        "tile.is_captive -> bool",
        "Whether a captive stands on it.",
        "let found = me.feel(\"up\").is_captive;",
    )
    .property(is(Kind::Captive));
    api.declare(
        "tile.is_exit -> bool",
        "Whether it is an exit with nobody on it.",
        "if me.feel(\"down\").is_exit { return move(\"down\"); }",
    )
    .property(is(Kind::Exit));
    api.declare(
        "tile.is_item -> bool",
        "Whether an item lies on it, with nobody else on top.",
        "if me.look_down().is_item { return pickup(); }",
    )
    .property(is(Kind::Item));
    api.declare(
        "tile.item -> item?",
        "The item that lies on it, or \"\".",
        "if me.look_down().item == \"sword\" { return pickup(); }",
    )
    .property(|tile: &Tile| tile.item().map_or("", Word::name));
}

fn occupants(api: &mut Api) {
    api.declare(
        "tile.unit -> string?",
        "The name of the unit on it, such as \"guard\", or \"\".",
        "let harmless = me.feel(\"right\").unit == \"dummy\";",
    )
    .property(|tile: &Tile| ImmutableString::from(tile.unit_name().unwrap_or("")));
    api.declare(
        "tile.health -> int",
        "The health of the unit on it, or 0.",
        "let last_blow = me.feel(\"right\").health <= me.damage;",
    )
    .property(|tile: &Tile| tile.unit().map_or(0, |unit| i64::from(unit.health)));
    api.declare(
        "tile.ticking -> int",
        "The rounds until the unit on it blows up and kills everyone, or 0 if it carries no bomb.",
        "let urgent = me.feel(\"right\").ticking > 0;",
    )
    .property(|tile: &Tile| tile.unit().map_or(0, |unit| i64::from(unit.ticking)));
    api.declare(
        "tile.is_bound -> bool",
        "Whether the unit on it is bound.",
        "let tied = me.feel(\"up\").is_bound;",
    )
    .property(|tile: &Tile| tile.unit().is_some_and(|unit| unit.is_bound));
}

fn positions(api: &mut Api) {
    api.value_type::<Position>(
        "position",
        "A place on the map. It prints as `3,4` and compares with `==`. `0,0` is top left, and y grows downwards.",
    );
    api.comparable::<Position>();
    api.declare(
        "pos(x: int, y: int) -> position",
        "The position in that column and row.",
        "let corner = pos(0, 0);",
    )
    .query(|x: i64, y: i64| -> ScriptResult<Position> {
        if x.unsigned_abs().max(y.unsigned_abs()) > MAX_COORDINATE {
            let limit = text::grouped(MAX_COORDINATE);
            return Err(
                format!("`pos({x}, {y})` is too far off the map; keep x and y within ±{limit}").into()
            );
        }
        Ok(Position::new(x as i32, y as i32))
    });
    api.declare("position.x -> int", "The column, from 0 at the left.", "let column = me.position.x;")
        .property(|position: &Position| i64::from(position.x));
    api.declare("position.y -> int", "The row, from 0 at the top.", "let row = me.position.y;")
        .property(|position: &Position| i64::from(position.y));
    api.declare(
        "position.key -> string",
        "The position as text, such as \"3,4\", to use as a map's key.",
        "let seen = #{}; seen[me.position.key] = true;",
    )
    .property(Position::to_string);
    api.declare(
        "position.step(dir: direction) -> position",
        "The adjacent position that way.",
        "let above = me.position.step(\"up\");",
    )
    .query_method(|position: &Position, direction: ImmutableString| {
        word(&direction).map(|way| position.step(way))
    });
}

fn directions(api: &mut Api) {
    api.words::<Direction>();
    api.declare(
        "DIRECTIONS -> [direction]",
        "The list `[\"right\", \"down\", \"left\", \"up\"]`.",
        "for dir in DIRECTIONS { if me.feel(dir).is_free { return move(dir); } }",
    )
    .constant(Direction::ALL.iter().map(|direction| direction.name().into()).collect::<Array>());
    api.declare("opposite(dir: direction) -> direction", "The other way.", "let back = opposite(\"right\");")
        .function(|direction: &str| word(direction).map(|direction: Direction| direction.opposite().name()));
}
