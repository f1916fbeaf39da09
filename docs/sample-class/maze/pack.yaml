format: 1
name: maze
game: dungeon
title: Maze
version: 1.0.0
starter: bot.rhai
solution: solution.rhai
levels:
  - id: hall
    title: The hall
    brief: Walk to the exit.
    teaches: [move]
    points: 2
    max_rounds: 20
    setup:
      map: |
        @.....>

  - id: bends
    title: Bends
    brief: Follow the passage, whichever way it is turned.
    teaches: [feel, is_free, DIRECTIONS]
    points: 2
    max_rounds: 40
    setup:
      vary: true
      map: |
        @...###
        ###.###
        #...#>#
        #.###.#
        #.....#

  - id: mazes
    title: Ten mazes
    brief: Find the way out of ten mazes. Each one that you solve counts.
    teaches: [visits]
    points: 3
    partial: true
    matches: 10
    max_rounds: 400
    setup:
      generate: {style: maze, width: 11, height: 9}

  - id: unseen
    hidden: true
    points: 3
    partial: true
    matches: 20
    max_rounds: 800
    setup:
      generate: {style: maze, width: 15, height: 11}
