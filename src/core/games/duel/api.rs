//! The duel's names in Rhai.

use rhai::{Array, Dynamic, ImmutableString, NativeCallContext};

use super::Duel;
use super::action::{Action, BUILD, Stance};
use super::stats::Stats;
use super::view::{Fighter, View};
use crate::core::engine::{Chosen, Decision, Word};
use crate::core::script::{Api, NotAnAction, ScriptResult, Scripted, built, charge, word};

impl Scripted for Duel {
    const EXAMPLE_ACTION: &'static str = "strike()";

    fn declare(api: &mut Api) {
        api.decision(
            BUILD,
            "Optional. Runs after `init` and returns `stats(str, dex, con)`. Without it you get \
             `stats(19, 13, 12)`, or the minimum if that costs too much. It is not called if the level sets your stats.",
        );
        api.decision(
            Decision::TURN,
            "Returns your stance for the round. The enemy chooses at the same time, in secret.",
        );
        api.value_type::<View>("me", "Your fighter, and what it knows.");
        api.value_type::<Fighter>("fighter", "The enemy, as `me.enemy` gives it.");
        api.action_type::<Action>("action", "A stance for `turn` to return, or stats for `build`.");
        api.words::<Stance>();
        actions(api);
        stance_names(api);
        senses(api);
    }

    fn action(decision: Decision, value: Dynamic) -> Result<Chosen<Action>, NotAnAction> {
        value.try_cast_result().map_err(|value| {
            if decision == BUILD {
                return NotAnAction::Other(
                    "`build` did not return a build; end it with `stats(str, dex, con)`, such as `stats(14, 6, 10)`".to_owned(),
                );
            }
            let named = value.as_immutable_string_ref().ok().and_then(|name| Stance::parse(&name).ok());
            named.map_or(NotAnAction::Value(value), |stance| {
                NotAnAction::Other(format!(
                    "`turn` returned the name \"{stance}\", not an action; wrap a name in `stance(...)`, or write `{stance}()`"
                ))
            })
        })
    }
}

fn actions(api: &mut Api) {
    let taking = |stance| move |context: NativeCallContext<'_>| built(&context, Action::Fight(stance));
    api.declare(
        "heavy() -> action",
        "Beats strike and loses to guard. A win does double damage if your str is higher than the enemy's.",
        "return heavy();",
    )
    .function(taking(Stance::Heavy));
    api.declare(
        "strike() -> action",
        "Beats guard and loses to heavy. A win does double damage if your dex is higher than the enemy's.",
        "return strike();",
    )
    .function(taking(Stance::Strike));
    api.declare(
        "guard() -> action",
        "Beats heavy and loses to strike. A win does double damage if your con is higher than the enemy's.",
        "return guard();",
    )
    .function(taking(Stance::Guard));
    api.declare(
        "stance(name: stance) -> action",
        "The action of that name.",
        "return stance(STANCES.pick());",
    )
    .function(|context: NativeCallContext<'_>, name: &str| -> ScriptResult<_> {
        Ok(built(&context, Action::Fight(stance_named(name)?)))
    });
    api.declare(
        "stats(str: int, dex: int, con: int) -> action",
        "A build, for `build` to return. `stats(14, 6, 10)` is the minimum and is free. Each further point \
         costs 3 of `me.budget` for str, and 1 for dex or con.",
        "let nimble = stats(14, 6 + me.budget, 10);",
    )
    .function(|context: NativeCallContext<'_>, str: i64, dex: i64, con: i64| {
        built(&context, Action::Build(Stats { str, dex, con }))
    });
}

fn stance_names(api: &mut Api) {
    api.declare(
        "STANCES -> [stance]",
        "`[\"heavy\", \"strike\", \"guard\"]`.",
        "for name in STANCES { print(name); }",
    )
    .constant(Stance::ALL.iter().map(|stance| stance.name().into()).collect::<Array>());
    api.declare(
        "counter(name: stance) -> stance",
        "The name of the stance that beats this one. `stance(...)` turns it into an action.",
        "return stance(counter(\"heavy\"));",
    )
    .function(|name: &str| -> ScriptResult<ImmutableString> {
        Ok(stance_named(name)?.counter().name().into())
    });
}

fn stance_named(name: &str) -> ScriptResult<Stance> {
    // Nearly always a `last_stance` read in round 1.
    if name.is_empty() {
        return Err(
            "\"\" is not a stance; use \"heavy\", \"strike\" or \"guard\". `last_stance` is \"\" in \
                    round 1, so begin with `if me.round == 1 { return strike(); }`"
                .into(),
        );
    }
    word(name)
}

/// Declares a property of both `me` and `me.enemy`.
macro_rules! of_both {
    ($api:ident, $name:literal -> $type:literal, $doc:literal, $get:expr) => {
        let get: fn(&Fighter) -> ScriptResult<_> = $get;
        $api.declare(
            concat!("me.", $name, " -> ", $type),
            concat!("Your ", $doc),
            concat!("print(me.", $name, ");"),
        )
        .fallible_property(move |me: &View| get(&me.own));
        $api.declare(
            concat!("fighter.", $name, " -> ", $type),
            concat!("The enemy's ", $doc),
            concat!("print(me.enemy.", $name, ");"),
        )
        .fallible_property(get);
    };
}

fn senses(api: &mut Api) {
    api.declare(
        "me.round -> int",
        "The round, from 1. It is 0 in `init` and `build`.",
        "if me.round == 1 { return strike(); }",
    )
    .property(|me: &View| i64::from(me.round));
    api.declare(
        "me.budget -> int",
        "The points that `build` may spend.",
        "let most_str = 14 + me.budget / 3;",
    )
    .property(|me: &View| me.budget);
    api.declare("me.enemy -> fighter", "The other fighter.", "if me.str > me.enemy.str { return heavy(); }")
        .property(|me: &View| me.enemy.clone());
    of_both!(api, "name" -> "string", "name in this level, or else the seat's number.", |fighter| {
        Ok(ImmutableString::from(&fighter.entrant.name))
    });
    of_both!(api, "str" -> "int", "strength, which sets damage. It reads 0 until round 1.", |fighter| Ok(fighter.stats.str));
    of_both!(api, "dex" -> "int", "dexterity, which dodges attacks. It reads 0 until round 1.", |fighter| Ok(fighter.stats.dex));
    of_both!(api, "con" -> "int", "constitution, which blocks half of an attack. It reads 0 until round 1.", |fighter| {
        Ok(fighter.stats.con)
    });
    of_both!(api, "health" -> "int", "health. A fighter falls at 0.", |fighter| Ok(fighter.health));
    of_both!(api, "max_health" -> "int", "health at the start of the match.", |fighter| Ok(fighter.entrant.health));
    of_both!(api, "last_stance" -> "stance?", "stance in the last round, or `\"\"` in round 1.", |fighter| {
        Ok(ImmutableString::from(fighter.stances.last().map_or("", Stance::name)))
    });
    of_both!(api, "stances" -> "[stance]", "stances so far, oldest first, so `[-1]` is the latest.", stances);
}

fn stances(fighter: &Fighter) -> ScriptResult<Array> {
    let history = fighter.stances.iter();
    charge(history.len() / 4)?;
    // Three strings, shared by the whole list.
    let names: Vec<Dynamic> = Stance::ALL.iter().map(|stance| stance.name().into()).collect();
    Ok(history.map(|stance| names[stance as usize].clone()).collect())
}
