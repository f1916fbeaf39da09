format: 1
name: dungeon
game: dungeon
title: The Dungeon
starter: starter
levels:
  - id: corridor
    title: First steps
    brief: Walk to the exit.
    teaches: [move]
    hints: ['Try move("right").']
    par: {mean_rounds: 6}
    setup:
      map: |
        #########
        #@.....>#
        #########
