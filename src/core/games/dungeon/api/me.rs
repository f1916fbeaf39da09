//! `me`: the warrior's stats, senses and memory.

use rhai::{Array, Dynamic, FuncRegistration, ImmutableString};

use super::super::flood::Flood;
use super::super::geometry::Position;
use super::super::level::Ground;
use super::super::unit::Item;
use super::super::view::{History, View};
use crate::core::engine::{Chosen, Word};
use crate::core::script::{Api, ScriptResult, charge, permit, word};
use crate::core::text;

pub fn declare(api: &mut Api) {
    api.value_type::<View>("me", "Your warrior, and what it can sense, as the turn begins.");
    api.words::<Item>();
    stats(api);
    senses(api);
    memory(api);
    navigation(api);
}

/// A list for a script, at one operation an item.
fn list<T: Clone + 'static>(items: impl IntoIterator<Item = T>) -> ScriptResult<Array> {
    let items: Array = items.into_iter().map(Dynamic::from).collect();
    charge(items.len())?;
    Ok(items)
}

fn stats(api: &mut Api) {
    api.declare("me.health -> int", "The health left. At 0 you die.", "if me.health < 4 { return heal(); }")
        .property(|me: &View| i64::from(me.unit().health));
    api.declare(
        "me.max_health -> int",
        "The health that you start with, and can't heal beyond.",
        "let hurt = me.health < me.max_health;",
    )
    .property(|me: &View| i64::from(me.profile().max_health));
    api.declare("me.damage -> int", "What an attack deals, counting a sword.", "let armed = me.damage > 1;")
        .property(|me: &View| i64::from(me.profile().damage_of(&me.unit())));
    api.declare(
        "me.healing -> int",
        "What the next `heal()` restores, counting a potion.",
        "let wasteful = me.health + me.healing > me.max_health;",
    )
    .property(|me: &View| i64::from(me.profile().healing_of(&me.unit())));
    api.declare(
        "me.inventory -> [item]",
        "The items that you hold, oldest first.",
        "let has_potion = me.inventory.contains(\"potion\");",
    )
    .fallible_property(|me: &View| {
        // Drunk potions are sifted out, so the work goes by the items of the whole level.
        charge(me.level().items.len() / 8)?;
        list(me.inventory().into_iter().map(Item::name))
    });
    api.declare("me.position -> position", "Where you stand.", "print(me.position);")
        .property(View::position);
    api.declare(
        "me.facing -> direction",
        "The way you face. It starts as \"right\", and only `pivot` changes it.",
        "let behind = opposite(me.facing);",
    )
    .property(|me: &View| me.unit().facing.name());
    api.declare(
        "me.round -> int",
        "The round, counted from 1.",
        "if me.round == 1 { print(\"here we go\"); }",
    )
    .property(|me: &View| i64::from(me.round));
    api.declare("me.name -> string", "\"warrior\", or a scripted unit's own name.", "print(me.name);")
        .property(|me: &View| ImmutableString::from(&me.profile().name));
}

fn senses(api: &mut Api) {
    api.declare(
        "me.feel(dir: direction) -> tile",
        "The adjacent tile that way.",
        "if me.feel(\"right\").is_wall { return move(\"down\"); }",
    )
    .query_method(|me: &View, direction: ImmutableString| {
        word(&direction).map(|direction| me.feel(direction))
    });
    api.declare(
        "me.look(dir: direction) -> [tile]",
        "The tiles that way, nearest first, ending with the first wall. You see past units.",
        "for tile in me.look(\"right\") { if tile.is_exit { return move(\"right\"); } }",
    )
    .query_method(|me: &View, direction: ImmutableString| list(me.look(word(&direction)?)));
    api.declare(
        "me.look_down() -> tile",
        "The tile that you stand on, as if you weren't there.",
        "if me.look_down().is_item { return pickup(); }",
    )
    .query_method(|me: &View| Ok(me.look_down()));
    api.declare(
        "me.listen() -> [tile]",
        "The tile of every other unit in the level, in the order they act.",
        "if me.can(\"listen\") { print(me.listen().filter(|tile| tile.is_captive)); }",
    )
    .function(|me: &mut View| {
        permit("listen")?;
        charge((me.level().residents.len() + me.level().spawns.len()) / 4)?;
        list(me.listen())
    });
}

fn memory(api: &mut Api) {
    api.value_type::<History>(
        "history",
        "Your earlier turns, oldest first. Index it (`[-1]` is the latest) or loop over it with `for`. \
         Each entry is `me` as that turn began, senses included.",
    );
    api.items_of("history", "me");
    api.declare(
        "me.visits(position: position) -> int",
        "How often you have arrived on that tile. Your spawn starts at 1.",
        "let is_new = me.visits(me.feel(\"right\").position) == 0;",
    )
    .query_method(|me: &View, position: Position| Ok(me.visits(position) as i64));
    api.declare(
        "me.history -> history",
        "Your earlier turns. `me.history[-1]` is `me` as it was one turn ago.",
        "let was_hit = me.history.len > 0 && me.health < me.history[-1].health;",
    )
    .property(View::history);
    api.declare(
        "me.action -> action?",
        "In an entry of `me.history`, the action of that turn. It is `()` for a turn not yet played.",
        "for past in me.history { print(past.action); }",
    )
    .property(|me: &View| {
        me.action().map_or(Dynamic::UNIT, |action| Dynamic::from(Chosen { action, origin: None }))
    });
    api.declare("history.len -> int", "How many turns you have played.", "let played = me.history.len;")
        .property(|history: &History| history.len() as i64);
    api.declare(
        "history.is_empty -> bool",
        "Whether this is your first turn.",
        "let first = me.history.is_empty;",
    )
    .property(|history: &History| history.len() == 0);
    FuncRegistration::new_index_getter().set_into_module(&mut api.module, entry);
    api.module.set_iterable::<History>();
}

fn entry(history: &mut History, index: i64) -> ScriptResult<View> {
    let from_start = if index < 0 { index + history.len() as i64 } else { index };
    usize::try_from(from_start).ok().and_then(|index| history.get(index)).ok_or_else(|| {
        let held = text::count(history.len(), "turn");
        format!("the history holds {held}, so it has no entry {index}; check `me.history.len` first").into()
    })
}

fn navigation(api: &mut Api) {
    api.declare(
        "me.direction_of(position: position) -> direction",
        "The way to that position, along the axis on which it is further off. Ties go up or down.",
        "return move(me.direction_of(pos(3, 1)));",
    )
    .query_method(|me: &View, position: Position| Ok(me.position().direction_of(position).name()));
    api.declare(
        "me.distance_to(position: position) -> int",
        "The steps to that position if there were no walls.",
        "let near = me.distance_to(pos(3, 1)) <= 2;",
    )
    .query_method(|me: &View, position: Position| Ok(me.position().distance(position)));
    api.declare(
        "me.find_exit() -> position?",
        "The nearest exit by `distance_to`, or `()` if the level has none.",
        "if me.can(\"find_exit\") { print(me.find_exit()); }",
    )
    .function(|me: &mut View| -> ScriptResult<Dynamic> {
        permit("find_exit")?;
        let (exits, here) = (&me.level().exits, me.position());
        charge(exits.len() / 8)?;
        let nearest = exits.iter().copied().min_by_key(|&exit| here.distance(exit));
        Ok(nearest.map_or(Dynamic::UNIT, Dynamic::from))
    });
    api.declare(
        "me.path_to(position: position) -> [direction]",
        "The steps of a shortest way there around walls, ignoring units. Empty if there is none, or you are there.",
        "if me.can(\"path_to\") { let path = me.path_to(pos(3, 1)); if path.len > 0 { return move(path[0]); } }",
    )
    .function(|me: &mut View, goal: Position| {
        permit("path_to")?;
        let (ground, here) = (&me.level().ground, me.position());
        let flood = Flood::until(ground, Ground::is_open, &[goal], |position| position == here);
        charge(flood.reached.len() / 2 + ground.area() / 128)?;
        list(flood.way_from(here).map(|(direction, _)| direction.name()))
    });
}
