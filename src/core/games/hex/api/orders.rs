//! Building orders, and reading them back from a script's values.

use rhai::{Dynamic, NativeCallContext};

use super::values::counted;
use crate::core::engine::{Chosen, Word};
use crate::core::games::hex::army::{Army, Unit};
use crate::core::games::hex::orders::{Order, Turn};
use crate::core::script::{Api, ScriptResult, built, word};

pub fn declare(api: &mut Api) {
    api.action_type::<Order>("order", "One thing to do in a turn.");
    api.declare(
        "march(from: int, to: int) -> order",
        "Moves the whole stack on hex `from` to the adjacent hex `to`. It joins a friend there, and fights an enemy.",
        "let home = me.mine[0]; return march(home.id, home.neighbors[0]);",
    )
    .function(|context: NativeCallContext, from: i64, to: i64| built(&context, Order::March { from, to, part: None }));
    api.declare(
        "march(from: int, to: int, army: army) -> order",
        "Moves only `army`, which must not be empty. The rest of the stack stays.",
        "let home = me.mine[0]; if home.army.swordsmen > 1 { return march(home.id, home.neighbors[0], army(1, 0, 0)); }",
    )
    .function(|context: NativeCallContext, from: i64, to: i64, army: Army| {
        built(&context, Order::March { from, to, part: Some(army) })
    });
    api.declare(
        "buy(unit: unit) -> order",
        "Pays for a lot of 10 units, which wait in your bank until you `deploy` them.",
        "if me.can_buy(\"swordsmen\") { return buy(\"swordsmen\"); }",
    )
    .function(|context: NativeCallContext, unit: &str| buy(&context, unit, 1));
    api.declare(
        "buy(unit: unit, lots: int) -> order",
        "Pays for several lots of 10 at once. 0 lots is allowed, and does nothing.",
        "return buy(\"swordsmen\", min(me.stock.gold, me.stock.metal) / 10);",
    )
    .function(|context: NativeCallContext, unit: &str, lots: i64| buy(&context, unit, lots));
    api.declare(
        "deploy(hex: int, army: army) -> order",
        "Moves units from your bank onto a hex that you hold. They can march in the same turn.",
        "return deploy(me.mine[0].id, me.bank);",
    )
    .function(|context: NativeCallContext, hex: i64, army: Army| {
        built(&context, Order::Deploy { hex, army })
    });
    api.declare("hold() -> order", "Does nothing.", "if me.round == 1 { return hold(); }")
        .function(|context: NativeCallContext| built(&context, Order::Hold));

    api.declare(
        "order.from -> int?",
        "The hex that a march leaves; `()` for other orders.",
        "let start = me.moves()[0].from;",
    )
    .property(|order: &Chosen<Order>| match order.action {
        Order::March { from, .. } => Dynamic::from_int(from),
        _ => Dynamic::UNIT,
    });
    api.declare(
        "order.to -> int?",
        "The hex that a march goes to; `()` for other orders.",
        "let target = me.hex(me.moves()[0].to);",
    )
    .property(|order: &Chosen<Order>| match order.action {
        Order::March { to, .. } => Dynamic::from_int(to),
        _ => Dynamic::UNIT,
    });
    api.declare(
        "order.kind -> order_kind",
        "Which function made it: `\"march\"`, `\"buy\"`, `\"deploy\"` or `\"hold\"`.",
        "let has_bought = me.enemy_orders.some(|order| order.kind == \"buy\");",
    )
    .property(|order: &Chosen<Order>| order.action.kind().name());
    api.declare(
        "order.hex -> int?",
        "The hex that a `deploy` puts units on; `()` for other orders.",
        "let place = deploy(0, me.bank).hex;",
    )
    .property(|order: &Chosen<Order>| match order.action {
        Order::Deploy { hex, .. } => Dynamic::from_int(hex),
        _ => Dynamic::UNIT,
    });
    api.declare(
        "order.army -> army?",
        "The units that it buys, deploys or marches. It is `()` for `hold` and for the march of a whole stack.",
        "let step = me.moves()[0]; let marching = step.army ?? me.hex(step.from).army;",
    )
    .fallible_property(|order: &Chosen<Order>| match order.action {
        Order::Deploy { army, .. } | Order::March { part: Some(army), .. } => Ok(Dynamic::from(army)),
        Order::Buy { unit, lots } => {
            let bought = (lots as i64).saturating_mul(Unit::LOT.into());
            counted(std::array::from_fn(|index| if Unit::ALL[index] == unit { bought } else { 0 })).map(Dynamic::from)
        }
        Order::March { part: None, .. } | Order::Hold => Ok(Dynamic::UNIT),
    });
}

fn buy(context: &NativeCallContext<'_>, unit: &str, lots: i64) -> ScriptResult<Chosen<Order>> {
    let lots = u64::try_from(lots).map_err(|_| format!("`buy` can't buy {lots} lots; use 0 or more"))?;
    Ok(built(context, Order::Buy { unit: word(unit)?, lots }))
}

pub fn read(value: &Dynamic) -> Option<Chosen<Order>> {
    value.read_lock::<Chosen<Order>>().map(|order| Chosen::clone(&order))
}

pub fn read_list(value: &Dynamic) -> Result<Turn, String> {
    let Ok(items) = value.as_array_ref() else {
        return Err("expected an order such as `march(0, 4)`, or an array of orders".to_owned());
    };
    let orders = items.iter().enumerate().map(|(index, item)| {
        read(item).ok_or_else(|| {
            let advice = match item {
                _ if item.is_array() => "join arrays of orders with `+` instead of nesting them",
                _ if item.is_unit() => "it is `()`, as from a function or an `if` that gives no value",
                _ => "use only what `buy`, `deploy`, `march` and `hold` return",
            };
            format!("item {} of the array of orders is not an order; {advice}", index + 1)
        })
    });
    orders.collect::<Result<_, _>>().map(Turn)
}
