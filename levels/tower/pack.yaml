format: 1
name: tower
game: dungeon
title: The Tower
version: 1.0.0
description: Twenty floors of archers, wizards, captives and bombs, for a warrior with every ability.
license: MIT OR Apache-2.0
starter: starter
solution: climber
extras: [shoot, rescue, bind, detonate, pivot, listen, find_exit, path_to]
arena: warden
levels:
  - id: lobby
    title: The lobby
    brief: >-
      In the tower you are a veteran, with 20 health, 4 damage and 2 healing, and you can sense the exit
      from anywhere. Walk straight to it.
    teaches: [find_exit, direction_of]
    hints:
      - "`me.find_exit()` is a position, and `move` needs a direction."
      - "`return move(me.direction_of(me.find_exit()));`"
    max_rounds: 12
    par: {mean_rounds: 9}
    setup:
      vary: true
      warrior: &veteran {health: 20, damage: 4, healing: 2}
      map: |
        #########
        #@......#
        #.......#
        #.......#
        #......>#
        #########

  - id: cloister
    title: The cloister
    brief: The exit is near, but on the other side of a wall. Ask for a way round.
    teaches: [path_to]
    hints:
      - "`me.path_to(place)` is a list of directions. Only the first matters this turn."
      - "`return move(me.path_to(me.find_exit())[0]);`"
    max_rounds: 24
    par: {mean_rounds: 14}
    setup:
      vary: true
      warrior: *veteran
      map: |
        #########
        #....@#>#
        #.#####.#
        #.......#
        #########

  - id: cellar
    title: Something sticky
    brief: A path goes round walls, but not round units. A slime, `s`, has 12 health and hits for 3.
    teaches: [attack, is_enemy]
    hints:
      - Feel the tile that your path leads to before you step on it.
      - "With the first direction of the path in `dir`: `if me.feel(dir).is_enemy { return attack(dir); }`"
    max_rounds: 30
    par: {mean_rounds: 10}
    setup:
      warrior: *veteran
      map: |
        ##########
        #@..s...>#
        ##########

  - id: drains
    title: The drains
    brief: Each slime costs you 9 health, and there are three.
    teaches: [heal, me.health]
    hints:
      - Rest when no enemy is next to you.
      - "`DIRECTIONS.some(|dir| me.feel(dir).is_enemy)` asks about all four sides at once."
    max_rounds: 60
    par: {mean_rounds: 31}
    setup:
      warrior: *veteran
      map: |
        ###############
        #@..s..s..s..>#
        ###############

  - id: gallery
    title: Under fire
    brief: >-
      An archer, `a`, shoots for 3 at anyone within 3 tiles in a straight line. That is more than you
      can heal, and nothing is next to you to give it away.
    teaches: [look, tile.unit, history]
    hints:
      - Don't rest while you are being shot. Close in, and rest afterwards.
      - You are under fire if you have less health than `me.history[-1].health`, or if `look` shows an archer among its first three tiles.
    max_rounds: 60
    par: {mean_rounds: 22}
    setup:
      warrior: *veteran
      map: |
        ##############
        #@....a....a>#
        ##############

  - id: cell
    title: The prisoner
    brief: A captive, `c`, is chained in the passage. The exit stays shut until every captive is rescued.
    teaches: [rescue, is_captive]
    hints:
      - A captive has 1 health. Whatever you do, don't attack it.
      - "`if me.feel(dir).is_captive { return rescue(dir); }`"
    max_rounds: 20
    par: {mean_rounds: 7}
    setup:
      vary: true
      win: rescue
      warrior: *veteran
      map: |
        #########
        #@..c..>#
        #########

  - id: oubliette
    title: Cries in the dark
    brief: These captives are nowhere near your way. `me.listen()` gives the tile of every unit on the floor.
    teaches: [listen, tile.position]
    hints:
      - Choose a goal first, then take the path to it. The goal is a captive if there is one, or else the exit.
      - "`me.listen().find(|tile| tile.is_captive)` is the first captive's tile, or `()`."
    max_rounds: 60
    par: {mean_rounds: 33}
    setup:
      vary: true
      win: rescue
      warrior: *veteran
      map: |
        ###########
        #c..#.@..>#
        ###.#.###.#
        #.....#c..#
        ###########

  - id: barracks
    title: Leave nobody behind you
    brief: Here the exit opens only when no enemy and no captive is left.
    teaches: [distance_to]
    hints:
      - Add one more kind of goal. Captives first, then enemies, then the exit.
      - To take the nearest first, sort the tiles with `tiles.sort(|a, b| me.distance_to(a.position) - me.distance_to(b.position));`
    max_rounds: 90
    par: {mean_rounds: 37}
    setup:
      win: clear
      warrior: *veteran
      map: |
        ###########
        #g#..s..#g#
        #.#.###.#.#
        #@........#
        #####>#####
        ###########

  - id: study
    title: The wizard
    brief: >-
      A wizard, `w`, has the range of an archer and hits for 11, so you will not live to reach it. But it
      has only 3 health, and you have a bow.
    teaches: [shoot]
    hints:
      - Your shot flies 3 tiles and deals 3. Shoot as soon as a wizard is in range, and rest before the next.
      - '`me.look(dir).extract(0, 3)` is the three nearest tiles. Shoot if one has `tile.unit == "wizard"`.'
    max_rounds: 50
    par: {mean_rounds: 19}
    setup:
      vary: true
      warrior: *veteran
      map: |
        ##############
        #@....w....w>#
        ##############

  - id: hostage
    title: Hold your fire
    brief: A shot hits the first unit in its way, whoever that is. So does a wizard's.
    teaches: [is_captive, look]
    hints:
      - While the captive stands between you, neither of you can hit the other. Free it first.
      - Shoot only when the first unit in the line is the enemy. `tiles.find(|tile| tile.unit != "")` gives that one.
    max_rounds: 40
    par: {mean_rounds: 10}
    setup:
      vary: true
      win: rescue
      warrior: *veteran
      map: |
        ###########
        #@...cw..>#
        ###########

  - id: backstairs
    title: Behind you
    brief: >-
      You start facing right, and walking doesn't turn you. An attack straight backwards does half damage,
      which is too little against an ogre, `o`, and there is no time for a long fight.
    teaches: [pivot, facing]
    hints:
      - One round spent turning doubles every blow after it.
      - "Before you attack: `if dir == opposite(me.facing) { return pivot(dir); }`"
    max_rounds: 14
    par: {mean_rounds: 11}
    setup:
      warrior: *veteran
      map: |
        #######
        #>..o@#
        #######

  - id: ambush
    title: Surrounded
    brief: Four young slimes, `S`, deal 8 a round between them. A bound enemy does nothing until something hurts it.
    teaches: [bind, is_bound]
    hints:
      - Bind all but one, kill that one, rest, and then take the next.
      - Count the directions whose tile `is_enemy` and not `is_bound`. With more than one, bind. With none, you may rest.
    max_rounds: 100
    par: {mean_rounds: 32}
    setup:
      win: clear
      warrior: *veteran
      legend:
        S: {unit: slime, damage: 2}
      map: |
        #######
        #..S..#
        #.S@S.#
        #..S.>#
        #######

  - id: giant
    title: A breather
    brief: The giant, `O`, outlasts you in a straight fight, and you have no room to back away.
    teaches: [bind, tile.health]
    hints:
      - A rope works on one enemy as well as on four.
      - When the next blow could kill you, bind the giant. Rest to the full, then attack again.
    max_rounds: 80
    par: {mean_rounds: 32}
    setup:
      warrior: *veteran
      legend:
        O: {unit: ogre, name: giant, health: 40, damage: 4}
      map: |
        #######
        #@O..>#
        #######

  - id: kennels
    title: The kennels
    brief: >-
      A hound, `h`, runs at you as soon as it sees you in a line. This floor has no exit. You win when no
      enemy is left.
    teaches: [listen, find_exit]
    hints:
      - "`me.find_exit()` gives `()` here, and `path_to` can't take that. Ask for the exit only when no other goal is left."
      - Some hounds will never see you from where you start. Go and find them.
    max_rounds: 100
    par: {mean_rounds: 32}
    setup:
      win: last_standing
      warrior: *veteran
      map: |
        ###########
        #h#..h..#h#
        #.#.#.#.#.#
        #h...@...h#
        ###########

  - id: fuse
    title: The fuse
    brief: >-
      The captive `T` is tied to a bomb. Its number falls by one each round, and at 0 everyone dies.
      A rescue stops it.
    teaches: [ticking]
    hints:
      - The nearest captive can wait. The ticking one can't.
      - "Put a new goal before all others: `me.listen().find(|tile| tile.ticking > 0)`."
    max_rounds: 60
    par: {mean_rounds: 21}
    setup:
      vary: true
      win: rescue
      warrior: *veteran
      legend:
        T: {unit: captive, ticking: 8}
      map: |
        #############
        #c..@......T#
        ######>######
        #############

  - id: gauntlet
    title: No time to bleed
    brief: Slimes line the way to this bomb. They will hit you as you pass, and you have to let them.
    teaches: [ticking, is_free]
    hints:
      - While anything ticks, don't rest, and fight only what stands on your path.
      - Make it an early rule. If there is a bomb and the next tile of the path holds no enemy, go on.
    max_rounds: 100
    par: {mean_rounds: 47}
    setup:
      win: rescue
      warrior: *veteran
      legend:
        T: {unit: captive, ticking: 10}
      map: |
        #############
        ###s###s#####
        #@........T>#
        #####s#######
        #############

  - id: powder
    title: Powder
    brief: >-
      Two slimes stand between you and a short fuse, and your sword is too slow. `detonate` deals 8 on the
      tile next to you, and 4 on each tile next to that one. You stand on one of those.
    teaches: [detonate]
    hints:
      - A blast is worth its cost when it catches two enemies.
      - If the first two tiles of `me.look(dir)` both hold enemies and you have more than 8 health, detonate.
    max_rounds: 40
    par: {mean_rounds: 10}
    setup:
      win: rescue
      warrior: *veteran
      legend:
        T: {unit: captive, ticking: 7}
      map: |
        #########
        #@ss.T.>#
        #########

  - id: alcove
    title: Mind the alcove
    brief: The same two slimes, but this time a captive is chained beside the first, out of your sight.
    teaches: [position.step, position.x, position.y]
    hints:
      - A blast reaches sideways too. `listen` tells you who stands there.
      - The blast is centred on `me.position.step(dir)`. Don't set it off if a captive is within one step of that.
    max_rounds: 60
    par: {mean_rounds: 18}
    setup:
      win: rescue
      warrior: *veteran
      map: |
        #########
        ###c#####
        #@.ss..>#
        #########

  - id: sapper
    title: The sapper
    brief: >-
      This time the bomb is on an enemy, the sapper `P`. Killing it stops the fuse, but a blast that touches
      it sets the bomb off.
    teaches: [ticking, detonate]
    hints:
      - Treat a ticking enemy like a captive when you think of blasting, and like a ticking captive when you choose a goal.
      - Don't detonate if any tile in the blast has `ticking > 0`.
    max_rounds: 40
    par: {mean_rounds: 12}
    setup:
      win: clear
      warrior: *veteran
      legend:
        P: {unit: guard, name: sapper, ticking: 12}
      map: |
        #########
        #@.sP..>#
        #########

  - id: warden
    title: The warden
    brief: >-
      The top floor. The warden, `B`, is played by a script like yours: it shoots, strikes, and follows you
      wherever you run. Free its prisoners, and leave nobody standing.
    teaches: [bind, shoot, listen]
    hints:
      - The fuse comes first, then whatever shoots at you.
      - You can't rest by running from the warden, and you can't outlast it.
      - It is bound as easily as a slime.
    max_rounds: 250
    par: {mean_rounds: 108}
    setup:
      time_bonus: 250
      vary: true
      win: clear
      warrior: *veteran
      legend:
        T: {unit: captive, ticking: 14}
        B: {unit: ogre, name: warden, health: 44, damage: 4, script: warden.rhai, extras: [shoot, listen, path_to]}
      map: |
        #################
        #@..s...T#c#...>#
        ######.###.#.####
        #a.........#..B.#
        ##########.#....#
        #####w..........#
        #################
