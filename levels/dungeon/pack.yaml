format: 1
name: dungeon
game: dungeon
title: The Dungeon
version: 1.0.0
description: A first course in Rhai and game AI. Teach one warrior to walk, explore, fight and survive.
license: MIT OR Apache-2.0
starter: starter
solution: veteran
arena: keep
levels:
  - id: corridor
    title: First steps
    brief: >-
      You are the `@`, and `>` is the exit. Every round the game calls `turn` in your script, and the
      warrior does the action that it returns. Edit the script so that it walks to the exit.
    teaches: [move]
    hints:
      - At first the script returns `wait()`, so the warrior stands still. Which way is the exit?
      - One step is enough, because `turn` is called again every round. A direction goes in double quotes.
      - Replace `return wait();` with `return move("right");`
    max_rounds: 20
    par: {mean_rounds: 6}
    setup:
      map: |
        #########
        #@.....>#
        #########

  - id: stairs
    title: Look before you step
    brief: >-
      The way bends. `me.feel("right").is_wall` tells whether a wall is next to you, and
      `if question { ... }` runs what is in the braces only when the answer is yes. Keep what you wrote:
      one script plays every level.
    teaches: [feel, is_wall]
    hints:
      - Go right when you can. When a wall is on your right, go down instead.
      - "`return` ends the turn at once. So put the special case first, in an `if`, and the usual step after it."
      - |-
        Above your `return move("right");` add:
        if me.feel("right").is_wall {
            return move("down");
        }
    max_rounds: 30
    par: {mean_rounds: 12}
    setup:
      map: |
        ###########
        #@..#######
        ###.#######
        ###....####
        ######...##
        ########.>#
        ###########

  - id: four-doors
    title: Four doors
    brief: >-
      The exit is one step away, but this level is played 8 times, turned and mirrored, and you must win
      them all. `for dir in DIRECTIONS { ... }` runs its braces four times, with `dir` standing for
      "right", "down", "left" and "up" in turn.
    teaches: [DIRECTIONS, is_exit]
    hints:
      - Feel in each direction, and step the way where the tile `is_exit`.
      - Inside the loop write `dir`, with no quotes, where you wrote `"right"` before.
      - |-
        At the top of `turn` add:
        for dir in DIRECTIONS {
            if me.feel(dir).is_exit {
                return move(dir);
            }
        }
    max_rounds: 10
    par: {mean_rounds: 1}
    setup:
      vary: true
      map: |
        #####
        ##.##
        #>@.#
        ##.##
        #####

  - id: crossroads
    title: The crossroads
    brief: >-
      The exit is too far off to feel. `me.look(dir)` gives a list of all the tiles that way, up to the
      wall, and `for tile in me.look(dir) { ... }` goes through them one by one.
    teaches: [look]
    hints:
      - Walk the way in which any tile is the exit.
      - That takes a loop inside a loop, the outer one over directions and the inner one over tiles.
      - |-
        Change your loop to:
        for dir in DIRECTIONS {
            for tile in me.look(dir) {
                if tile.is_exit {
                    return move(dir);
                }
            }
        }
    max_rounds: 20
    par: {mean_rounds: 4}
    setup:
      vary: true
      map: |
        ##########
        #####.####
        #####.####
        #>...@...#
        #####.####
        #####.####
        ##########

  - id: winding
    title: The winding way
    brief: >-
      One long passage: take any free tile but the one that you came from. That needs a memory. What you
      store in `this`, as in `this.back = "left";`, is still there next turn. Give it a first value in
      a new function, `fn init(me) { ... }`, which runs once before the first turn.
    teaches: [is_free, opposite]
    hints:
      - Whenever you move, store the way back, which is `opposite(dir)`. Never choose that way.
      - '`a != b` asks whether two things differ, and `&&` means "and". Start with `fn init(me) { this.back = ""; }` above `fn turn`.'
      - |-
        With that `init`, replace the right-or-down lines with:
        for dir in DIRECTIONS {
            if me.feel(dir).is_free && dir != this.back {
                this.back = opposite(dir);
                return move(dir);
            }
        }
        return wait();
    max_rounds: 50
    par: {mean_rounds: 24}
    setup:
      vary: true
      map: |
        #########
        #@....###
        #####.###
        #.....#>#
        #.#####.#
        #.#...#.#
        #...#...#
        #########

  - id: dead-ends
    title: Dead ends
    brief: >-
      Some passages lead nowhere, and a warrior that never goes back is stuck in the first one. Turn round
      when there is no other way. `let dir = this.back;` gives a value a name for the rest of the turn.
    teaches: [opposite]
    hints:
      - The lines after your loop run only when it found no way on. That is the dead end.
      - Going back is a move like any other, so `this.back` has to change too.
      - |-
        Replace the last `return wait();` with:
        let dir = this.back;
        this.back = opposite(dir);
        return move(dir);
    max_rounds: 70
    par: {mean_rounds: 30}
    setup:
      map: |
        #############
        #@.....######
        ####.########
        ####......###
        #######.#####
        #######....##
        #########.###
        #########..>#
        #############

  - id: halls
    title: Open halls
    brief: >-
      In a room, one step of memory sends you round in circles. The game counts for you:
      `me.visits(tile.position)` is how often you have been on a tile. Always step on the free tile with
      the fewest visits, and in the end you have been everywhere. You won't need `this.back` any more.
    teaches: [visits, tile.position]
    hints:
      - Go through the four directions, keeping the best action so far and its number of visits in two variables.
      - Start with `let action = wait();` and `let fewest = 1000000;`. Change both whenever a free tile has fewer visits, and return `action` after the loop.
      - |-
        Add this function, and replace everything after the look for the exit with `return explore(me);`
        fn explore(me) {
            let action = wait();
            let fewest = 1000000;
            for dir in DIRECTIONS {
                let tile = me.feel(dir);
                if tile.is_free && me.visits(tile.position) < fewest {
                    fewest = me.visits(tile.position);
                    action = move(dir);
                }
            }
            return action;
        }
    max_rounds: 200
    par: {mean_rounds: 60}
    setup:
      map: |
        #############
        #@...###...>#
        #....###.####
        #..........##
        #....#.....##
        ######.....##
        #############

  - id: dummy
    title: In the way
    brief: >-
      A training dummy, `d`, blocks the passage. It has 10 health and never hits back. Each `attack`
      takes 1 from it.
    teaches: [attack, is_enemy]
    hints:
      - Before anything else, feel every way for an enemy, and attack it.
      - Order matters. You can see the exit past the dummy, so the attack must come above the look for the exit.
      - |-
        At the top of `turn` add:
        for dir in DIRECTIONS {
            if me.feel(dir).is_enemy {
                return attack(dir);
            }
        }
    max_rounds: 40
    par: {mean_rounds: 16}
    setup:
      vary: true
      map: |
        #########
        #@..d..>#
        #########

  - id: rats
    title: Catch your breath
    brief: >-
      Rats, `r`, bite for 1 each round while you stand next to them. You can beat one or two with your
      10 health, but not three. `heal()` takes a turn and gives 1 back.
    teaches: [heal, me.health, max_health]
    hints:
      - Rats don't follow you. Rest between the fights.
      - Healing next to a rat gains nothing, so heal only after the attack loop has found no enemy.
      - |-
        Just below the attack loop add:
        if me.health < me.max_health {
            return heal();
        }
    max_rounds: 60
    par: {mean_rounds: 32}
    star_hint: Health is worth nothing once you are out. Heal only while `me.look` shows an enemy in some direction.
    setup:
      legend:
        r: {unit: guard, name: rat, health: 4}
      map: |
        ###############
        #@..r..r..r..>#
        ###############

  - id: guard
    title: Live to fight again
    brief: >-
      A guard, `g`, is as strong as you are and strikes first, so a fair fight kills you. But guards
      never leave their post, and never heal.
    teaches: [opposite, me.health]
    hints:
      - When your health is low, step away from the guard. Your script already rests when no enemy is near.
      - The way to safety is `opposite(dir)`. Decide on it inside the attack loop, before you attack.
      - |-
        Just above `return attack(dir);` add:
        if me.health <= 3 {
            return move(opposite(dir));
        }
    max_rounds: 60
    par: {mean_rounds: 27}
    star_hint: Once the guard has fallen, nothing here can hurt you. Heal only while an enemy is in sight.
    setup:
      vary: true
      map: |
        #########
        #@..g..>#
        #########

  - id: sword
    title: The sword
    brief: >-
      A wolf, `W`, runs after anyone it sees, so there is no backing away. Only a quick fight will do.
      A sword, `/`, makes your attacks deal 3 instead of 1, once you have picked it up.
    teaches: [pickup, look_down, is_item, damage]
    hints:
      - Walking over the sword is not enough. Spend a turn on `pickup()` while you stand on it.
      - "`me.look_down()` is the tile under your feet."
      - |-
        Below the lines that heal, add:
        if me.look_down().is_item {
            return pickup();
        }
    max_rounds: 60
    par: {mean_rounds: 17}
    star_hint: Do you rest after the wolf has fallen? Heal only while an enemy is in sight.
    setup:
      legend:
        W: {unit: hound, name: wolf, health: 15}
      map: |
        ############
        #@./.#######
        ####.#######
        ####.....W>#
        ############

  - id: potion
    title: The potion
    brief: >-
      Another wolf, and no sword. While you hold a potion, `!`, your next `heal()` drinks it and gives 6
      instead of 1: enough to be worth a turn in the middle of a fight.
    teaches: [inventory, healing]
    hints:
      - When you are weak and hold a potion, drink it instead of backing away.
      - '`me.inventory` is a list of what you hold, and `me.inventory.contains("potion")` asks about it.'
      - |-
        Just above `return move(opposite(dir));` add:
        if me.inventory.contains("potion") {
            return heal();
        }
    max_rounds: 60
    par: {mean_rounds: 24}
    star_hint: Every round of rest after the fight is wasted. Heal only while an enemy is in sight.
    setup:
      legend:
        W: {unit: hound, name: wolf, health: 11}
      map: |
        ############
        #@.!.#######
        ####.#######
        ####.....W>#
        ############

  - id: troll
    title: Learn from pain
    brief: >-
      You have armour here, and 20 health. But the troll, `T`, hits so hard that waiting until you are
      down to 3 is too late. `me.history[-1]` is `me` as it was one turn ago, so you can work out what
      the last blow cost.
    teaches: [history]
    hints:
      - Back away when one more blow like the last would kill you.
      - The last blow is `me.history[-1].health - me.health`. In round 1 there is no last turn, so check `me.history.is_empty` first.
      - |-
        Add this function, and change your test to `if me.health <= 3 || me.health <= last_hit(me)`, where `||` means "or".
        fn last_hit(me) {
            if me.history.is_empty {
                return 0;
            }
            return me.history[-1].health - me.health;
        }
    max_rounds: 100
    par: {mean_rounds: 33}
    star_hint: Twenty health takes long to win back, and you won't need it. Heal only while an enemy is in sight.
    setup:
      warrior: {health: 20}
      legend:
        T: {unit: ogre, name: troll, health: 18, damage: 4}
      map: |
        ###########
        #@./..T..>#
        ###########

  - id: keep
    title: The keep
    brief: >-
      Everything at once, turned 8 ways. The wolf at the gate is too much for bare hands, and the sword and the
      potion lie off your path. `tile.kind` names what is on a tile, such as "item" or "exit", and
      `==` asks whether two things are equal.
    teaches: [tile.kind]
    hints:
      - Walk towards any item that you can see, just as you do for the exit, and do that first.
      - A function `sees(me, dir, kind)` that returns `true` or `false` saves writing the same loops twice.
      - |-
        Above the look for the exit, add:
        for dir in DIRECTIONS {
            for tile in me.look(dir) {
                if tile.kind == "item" {
                    return move(dir);
                }
            }
        }
    max_rounds: 300
    par: {mean_rounds: 84}
    star_hint: >-
      Three things save rounds. Heal only while an enemy is in sight. With no item or exit in sight, walk
      towards an enemy that is. And back away only when the next blow would kill you and yours would not kill first.
    setup:
      time_bonus: 300
      vary: true
      legend:
        W: {unit: hound, name: wolf, health: 27}
      map: |
        ###########
        #@..g...###
        #######.###
        ###/....###
        #######.###
        #...d...###
        #.#########
        #....!#####
        #.#########
        #.......W>#
        ###########
