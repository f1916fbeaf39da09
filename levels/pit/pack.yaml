format: 1
name: pit
game: dungeon
title: The Pit
version: 1.0.0
description: Several warriors on one map. Race them, fight beside them, and outlive them.
license: MIT OR Apache-2.0
starter: starter
solution: gladiator
extras: [listen, find_exit, path_to]
arena: arena
levels:
  - id: race
    title: The race
    brief: >-
      Another warrior wants the exit too, and only the first one there wins. It gropes its way through the
      rooms. You can ask for the way.
    teaches: [find_exit, path_to]
    hints:
      - "`me.path_to(place)` is a list of directions. Ask again each turn, and take the first."
      - Paths ignore units, so attack a rival who stands on yours.
      - '`let dir = me.path_to(me.find_exit())[0];` then `move(dir)`, or `attack(dir)` if `me.feel(dir).is_enemy`.'
    opponents: [wanderer]
    rotate_seats: true
    matches: 40
    max_rounds: 150
    goal: {win_rate: 0.8}
    par: {win_rate: 0.9}
    setup:
      generate: {style: rooms, width: 27, height: 15, place: {"@": 2}}

  - id: shortcut
    title: Slow down to win
    brief: >-
      This rival knows the shortest way as well as you do, and half the time it moves first. A dummy blocks
      each lane.
    teaches: [pickup, tile.item]
    hints:
      - Count the rounds that the dummy costs, with a sword and without.
      - '`if me.look_down().item == "sword" { return pickup(); }`'
    opponents: [sprinter]
    rotate_seats: true
    matches: 2
    max_rounds: 40
    par: {mean_rounds: 14}
    setup:
      map: |
        ###########
        #@./..d...#
        #########>#
        #@./..d...#
        ###########

  - id: shield-wall
    title: Side by side
    brief: >-
      The other warrior is your ally: its tile has the kind "ally", and you win together. The exit opens when
      no enemy is left. Your ally is brave, but it never heals and never leaves.
    teaches: [listen, tile.kind]
    hints:
      - If `me.listen()` finds an ally, this is no race. Hunt the enemies, and go to the exit when there are none.
      - Your ally will fall, so remember in `this` that you had one.
      - Pick up the sword, and heal whenever no enemy is next to you.
    opponents: [brawler]
    matches: 1
    max_rounds: 120
    par: {mean_rounds: 60}
    setup:
      team: true
      win: clear
      warrior: {health: 16}
      map: |
        #############
        #@./..#.....#
        #......s..g.#
        #@./..#.....#
        #.....#..s.>#
        #############

  - id: first-blood
    title: First blood
    brief: >-
      There is no exit, and the last warrior standing wins. You and the brawler are exactly as strong, so
      whoever lands the first blow also lands the last.
    teaches: [wait, distance_to]
    hints:
      - "`me.find_exit()` gives `()` here. That is how your script can tell a fight from a race."
      - The warrior who steps next to the other has used its turn, and is hit first.
      - When the path to your rival is 2 steps long, `wait()`.
    opponents: [brawler]
    rotate_seats: true
    matches: 2
    max_rounds: 60
    par: {mean_rounds: 14}
    setup:
      win: last_standing
      map: |
        ##########
        #@......@#
        ##########

  - id: free-for-all
    title: Free-for-all
    brief: >-
      Three brawlers, each after whoever is nearest. Bare hands won't last through them all, but every corner
      hides something.
    teaches: [is_item, inventory]
    hints:
      - Look around before you charge. Fetch what you can reach before a rival reaches you.
      - Heal between fights, while the others wear each other down.
      - With two enemies next to you, attack the one with less `health`.
    opponents: [brawler, brawler, brawler]
    rotate_seats: true
    matches: 4
    max_rounds: 150
    par: {mean_rounds: 40}
    setup:
      win: last_standing
      map: |
        #################
        #/@...........@/#
        ##.###.....###.##
        ##.............##
        ##.....###.....##
        ##.....###.....##
        ##.............##
        ##.###.....###.##
        #/@...........@/#
        #################

  - id: arena
    title: The arena
    brief: >-
      One rival, and a new map in every match, with swords and potions lying about. Tournaments are played
      here, so once you beat the brawler, try a friend's script with `--vs`.
    teaches: [look, healing]
    hints:
      - A sword triples your damage. Remember in `this` where you have seen one.
      - A detour is safe while the path to your rival is more than twice as long.
      - Drink in a fight once `me.health + me.healing <= me.max_health`, unless your next blow kills.
    opponents: [brawler]
    rotate_seats: true
    matches: 100
    max_rounds: 150
    goal: {win_rate: 0.65}
    par: {win_rate: 0.7}
    setup:
      win: last_standing
      generate: {style: rooms, width: 23, height: 11, place: {"@": 2, "/": 2, "!": 4}}
