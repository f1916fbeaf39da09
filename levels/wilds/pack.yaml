format: 1
name: wilds
game: dungeon
title: The Wilds
version: 1.0.0
description: Mazes, rooms and caves that are new in every match. Only a real search finds the way in time.
license: MIT OR Apache-2.0
starter: starter
solution: astar
# No `path_to`: writing it is the point.
extras: [find_exit, listen, rescue]
# Room for a plain A* that plans again on every turn.
limits: {turn_ops: 5000000, match_ops: 1000000000}
arena: ruins
levels:
  - id: ruins
    title: The ruins
    brief: >-
      Every match has a new map. You know where the exit is, but not what lies between, and groping your way
      takes too long: the goal is a mean number of rounds. Remember every wall that you see, and search that
      map for the way.
    teaches: [find_exit, position.key, position.step, queue]
    hints:
      - Keep a map in `this`, with `this.walls[tile.position.key] = true` for the wall that ends each `look`.
      - Search as if every tile that you have not seen were floor, and take the first step of the result.
      - Call your search as `this.search(from, to)`, so that it can read `this.walls` without copying it.
      - A* is a loop over a `queue()`. Pop a position, and push each new neighbour with its steps so far plus its distance to the exit. Note where each came from, to walk back.
    matches: 40
    max_rounds: 400
    goal: {mean_rounds: 77}
    par: {mean_rounds: 70}
    setup:
      time_bonus: 400
      generate: {style: rooms, width: 31, height: 21}

  - id: catacombs
    title: The catacombs
    brief: >-
      More rooms, and longer searches. Planning on every turn is allowed, but it is slow, and most turns show
      nothing that changes the plan.
    teaches: [direction_of, queue.push, queue.pop, ops_left]
    hints:
      - Breadth-first search looks everywhere. A* looks towards the exit first, and finds as short a way.
      - Keep the plan in `this`, as a list of positions, and follow it with `me.direction_of`.
      - Plan again only when a new wall lies on the plan.
    matches: 20
    max_rounds: 500
    goal: {mean_rounds: 120}
    par: {mean_rounds: 100}
    setup:
      generate: {style: rooms, width: 39, height: 27}

  - id: hedges
    title: The hedge maze
    brief: >-
      Eight captives are lost in this maze, and the exit opens when all are free. The map that you draw on the
      way to one is what gets you to the next.
    teaches: [listen, rescue, is_captive]
    hints:
      - Search for the way to a captive while there is one, and for the way to the exit after that.
      - '`me.listen().filter(|tile| tile.is_captive)` lists them. Choose the nearest, and keep to it until it is free.'
      - When the next step of the plan holds a captive, `rescue` it and drop the plan.
    matches: 16
    max_rounds: 500
    goal: {mean_rounds: 175}
    par: {mean_rounds: 142}
    setup:
      win: rescue
      generate: {style: maze, width: 19, height: 13, place: {c: 8}}

  - id: caverns
    title: The caverns
    brief: >-
      A big cave, full of bays that look like the way, with six captives in it. In open ground many ways are
      equally short, and a search that tries them all is slow.
    teaches: [look, distance_to]
    hints:
      - Note the walls of all four lines of sight on every turn, not only those next to you.
      - Of two positions with the same total, try the one nearer to the goal first.
      - Push with the priority `(steps + distance) * 1000 + distance`.
    matches: 20
    max_rounds: 500
    goal: {mean_rounds: 150}
    par: {mean_rounds: 135}
    setup:
      win: rescue
      generate: {style: caves, width: 45, height: 25, place: {c: 6}}

  - id: squatters
    title: Squatters
    brief: >-
      Dummies stand all over these caves. Cutting one down takes 10 rounds, and walking round it mostly
      takes 2, so the shortest way is no longer the quickest.
    teaches: [tile.health]
    hints:
      - Give tiles a cost, instead of only wall or floor.
      - A tile with a unit on it costs one step, plus the rounds that killing it takes.
      - Add that cost to the steps so far, and push a position again whenever you find a cheaper way to it.
    matches: 24
    max_rounds: 600
    goal: {mean_rounds: 128}
    par: {mean_rounds: 110}
    setup:
      win: rescue
      generate: {style: caves, width: 35, height: 19, place: {c: 4, d: 45}}

  - id: hunting-ground
    title: The hunting ground
    brief: >-
      Guards hold the doors, and hounds run down whoever they see. Free the captives, and get out alive.
    teaches: [tile.unit, heal]
    hints:
      - A guard stays where it is, so it is only a dear tile. A hound follows you, so turn and kill it.
      - Heal to the full after every fight.
    matches: 20
    max_rounds: 500
    goal: {win_rate: 0.9, mean_rounds: 205}
    par: {mean_rounds: 175}
    setup:
      win: rescue
      warrior: {health: 14, damage: 3, healing: 3}
      generate: {style: rooms, width: 31, height: 19, place: {c: 8, g: 4, h: 3}}

  - id: labyrinth
    title: The labyrinth
    brief: Ten captives, in a maze large enough to punish every wasted step.
    teaches: [queue]
    hints:
      - Nothing new is needed here, only no mistakes. Print your plan if the warrior walks back and forth.
      - A warrior that chooses the nearest captive anew on every turn can be torn between two for ever.
    matches: 10
    max_rounds: 1000
    goal: {mean_rounds: 330}
    par: {mean_rounds: 260}
    setup:
      win: rescue
      generate: {style: maze, width: 27, height: 15, place: {c: 10}}
