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
extras: [find_exit]
# Room for a plain A* that plans again on every turn.
limits: {turn_ops: 5000000, match_ops: 1000000000}
levels:
  - id: clearing
    title: The clearing
    brief: >-
      Every match has a new map. You know where the exit is, but not what lies between, and there is no
      time to visit every tile.
    teaches: [find_exit, position.step, position.x, position.y]
    hints:
      - Walking straight at the exit gets you stuck behind the first rock, and exploring blindly takes too long.
      - Give each free neighbour a score, its distance to the exit plus a penalty for each visit, and take the lowest.
    matches: 20
    max_rounds: 70
    goal: {win_rate: 0.9}
    par: {mean_rounds: 30}
    setup:
      generate: {style: caves, width: 21, height: 11}

  - id: hedges
    title: The hedge maze
    brief: >-
      In a maze the way to the exit often leads away from it. Remember every wall that you see, and search
      that map for the way.
    teaches: [position.key, look, queue]
    hints:
      - Keep a map in `this`, with `this.walls[tile.position.key] = true` for each wall that `look` shows.
      - Search as if every tile that you have not seen were floor, and take the first step of the result.
      - A* is a loop over a `queue()`. Pop a position, and push each neighbour with its steps so far plus its distance to the exit. Note where each came from, to walk back.
    matches: 20
    max_rounds: 160
    goal: {win_rate: 0.9}
    par: {mean_rounds: 80}
    setup:
      generate: {style: maze, width: 15, height: 11}

  - id: ruins
    title: The ruins
    brief: >-
      Wide rooms, with narrow doors between them. A search through unseen ground can spread a long way, so
      aim it at the exit.
    teaches: [queue.push, queue.pop, ops_left]
    hints:
      - Breadth-first search looks everywhere. A* looks towards the exit first, and finds as short a way.
      - '`this.walls.contains(key)` is quick. `key in this.walls`, or passing the map to a function, copies it each time.'
      - Call your search as `this.search(from, to)`, so that it can read `this.walls` where it is.
    matches: 20
    max_rounds: 140
    goal: {win_rate: 0.9}
    par: {mean_rounds: 70}
    setup:
      generate: {style: rooms, width: 31, height: 15}

  - id: caverns
    title: The caverns
    brief: >-
      A big cave, full of bays that look like the way. Planning on every turn is allowed, but most turns
      show nothing that changes the plan.
    teaches: [direction_of]
    hints:
      - Keep the plan in `this`, as a list of positions, and follow it with `me.direction_of`.
      - Plan again only when a new wall lies on the plan.
    matches: 12
    max_rounds: 200
    goal: {win_rate: 0.9}
    par: {mean_rounds: 80}
    setup:
      generate: {style: caves, width: 39, height: 19}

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
    matches: 20
    max_rounds: 100
    goal: {win_rate: 0.9}
    par: {mean_rounds: 50}
    setup:
      generate: {style: caves, width: 25, height: 13, place: {d: 16}}

  - id: hunting-ground
    title: The hunting ground
    brief: >-
      Guards hold the doors, and hounds run down whoever they see. Find the way, and arrive alive.
    teaches: [tile.unit]
    hints:
      - A guard stays where it is, so it is only a dear tile. A hound follows you, so turn and kill it.
      - Heal to the full after every fight.
    matches: 20
    max_rounds: 200
    goal: {win_rate: 0.9}
    par: {mean_rounds: 80}
    setup:
      warrior: {health: 14, damage: 3, healing: 3}
      generate: {style: rooms, width: 31, height: 15, place: {g: 5, h: 3}}

  - id: labyrinth
    title: The labyrinth
    brief: A maze large enough to punish every wasted step.
    teaches: [queue]
    hints:
      - Nothing new is needed here, only no mistakes. Print your plan if the warrior walks back and forth.
      - Note the walls of all four lines of sight on every turn, not only those next to you.
    matches: 10
    max_rounds: 400
    goal: {win_rate: 0.9}
    par: {mean_rounds: 200}
    setup:
      generate: {style: maze, width: 23, height: 15}
