//! The functions that build actions.

use rhai::NativeCallContext;

use super::super::action::{Action, Verb};
use crate::core::engine::Word;
use crate::core::script::{Api, ScriptResult, built, permit, word};

pub fn declare(api: &mut Api) {
    api.action_type::<Action>("action", "What `turn` returns. Making one does nothing until it is returned.");
    let aimed = |verb| {
        move |context: NativeCallContext<'_>, direction: &str| -> ScriptResult<_> {
            let action = Action::Aimed(verb, word(direction)?);
            action.extra().map_or(Ok(()), |extra| permit(extra.name()))?;
            Ok(built(&context, action))
        }
    };
    let plain = |action: Action| move |context: NativeCallContext<'_>| built(&context, action);

    api.declare(
        "move(dir: direction) -> action",
        "Steps one tile that way. A wall or a unit in the way wastes the turn.",
        "return move(\"right\");",
    )
    .function(aimed(Verb::Move));
    api.declare(
        "attack(dir: direction) -> action",
        "Hits the unit on the adjacent tile for `me.damage`.",
        "if me.feel(\"right\").is_enemy { return attack(\"right\"); }",
    )
    .function(aimed(Verb::Attack));
    api.declare(
        "heal() -> action",
        "Restores `me.healing` health, up to the maximum. It uses up a potion if you hold one.",
        "if me.health < me.max_health { return heal(); }",
    )
    .function(plain(Action::Heal));
    api.declare(
        "pickup() -> action",
        "Takes the item that you stand on. A sword adds 2 damage, and a potion adds 5 to the next heal.",
        "if me.look_down().is_item { return pickup(); }",
    )
    .function(plain(Action::Pickup));
    api.declare("wait() -> action", "Lets the turn pass.", "return wait();").function(plain(Action::Wait));

    api.declare(
        "shoot(dir: direction) -> action",
        "Deals 3 damage to the first unit within 3 tiles, even a captive. Walls stop the shot.",
        "if me.can(\"shoot\") { return shoot(\"right\"); }",
    )
    .function(aimed(Verb::Shoot));
    api.declare(
        "rescue(dir: direction) -> action",
        "Frees the adjacent captive, who leaves, for 20 points. It also unbinds a bound unit.",
        "if me.can(\"rescue\") && me.feel(\"right\").is_captive { return rescue(\"right\"); }",
    )
    .function(aimed(Verb::Rescue));
    api.declare(
        "bind(dir: direction) -> action",
        "Ties up the adjacent enemy. It does nothing until it is damaged or unbound.",
        "if me.can(\"bind\") && me.feel(\"up\").is_enemy { return bind(\"up\"); }",
    )
    .function(aimed(Verb::Bind));
    api.declare(
        "detonate(dir: direction) -> action",
        "Deals 8 damage on the adjacent tile and 4 on each tile next to that, yours included. \
         A ticking unit in the blast goes off.",
        "if me.can(\"detonate\") && me.health > 4 { return detonate(\"right\"); }",
    )
    .function(aimed(Verb::Detonate));
    api.declare(
        "pivot(dir: direction) -> action",
        "Turns to face that way. Where `pivot` is on, attacking straight behind you does half damage, rounded up.",
        "if me.can(\"pivot\") && me.facing != \"left\" { return pivot(\"left\"); }",
    )
    .function(aimed(Verb::Pivot));
}
