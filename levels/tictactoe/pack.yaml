format: 1
name: tictactoe
game: rules.rhai
seats: 2
title: Noughts and crosses
version: 1.0.0
description: From taking a win to never losing, by looking further and further ahead.
license: MIT OR Apache-2.0
starter: starter.rhai
solution: steps/05-prune.rhai
arena: arena
levels:
  - id: win
    title: Three in a row
    brief: >-
      You have the crosses, and one move wins. So does one of your rival's, if you miss yours. Find the
      move by trying them all, because the next level's boards are different every time.
    teaches: [moves, after, outcome]
    hints:
      - me.after(square) is the game as it would be after that move. It changes nothing.
      - Its `outcome` is "win" if that move wins.
      - 'for square in me.moves() { if me.after(square).outcome == "win" { return square; } }'
    solution: steps/01-win.rhai
    opponents: [keen.rhai]
    matches: 20
    setup: {opening: [1, 2, 4, 5]}

  - id: block
    title: Block
    brief: >-
      Whole games now, against a rival who takes every win and sees nothing else. Win when you can, and
      when you can't, leave it no win.
    hints:
      - After your move the rival is to move, so `moves()` and `after` of that position are the rival's.
      - An outcome is always yours. A reply that wins for the rival has the outcome "loss".
      - Keep the moves after which no reply is a "loss", and pick one of those.
    solution: steps/02-block.rhai
    opponents: [keen.rhai]
    rotate_seats: true
    matches: 100
    goal: {win_rate: 0.7}

  - id: fork
    title: Two threats at once
    brief: >-
      This rival blocks every threat. But it has already slipped, and it can't block two at once.
    hints:
      - A fork is a move after which you have a win, whatever the rival replies.
      - That is three moves deep. Try your move, then every reply, then look for a win.
      - "`all` and `some` say it in a line: every reply leaves some move that wins."
    solution: steps/03-fork.rhai
    opponents: [minimax]
    matches: 10
    setup: {opening: [4, 1, 0, 8]}

  - id: minimax
    title: To the end of the game
    brief: >-
      The noughts have laid a trap, and it springs four moves from now. In place of a rule for each
      trick, follow every line of play to its end. You can't win this one, but you must never lose it.
    teaches: [my_turn]
    hints:
      - Write `fn value(position)`. A finished game is worth 1, 0 or -1.
      - Otherwise it calls itself for the position after each move.
      - Where `my_turn` is true you choose, so the position is worth the most of those values. Elsewhere it is worth the least.
    solution: steps/04-minimax.rhai
    opponents: [minimax]
    matches: 16
    goal: {win_rate: 0.5}
    setup: {first: 1, opening: [0, 4, 8]}

  - id: prune
    title: Enough is enough
    brief: >-
      With eight squares empty, minimax visits some 60,000 positions, and runs out of operations. Most
      of them can't matter, because one side already has something better. Never lose.
    hints:
      - Once you have found a win, you need not try the other moves. Nor need the rival, once it has found your loss.
      - Alpha-beta takes that further. Pass down `alpha`, the best that you are sure of, and `beta`, the best that the rival is.
      - Raise `alpha` on your turns and lower `beta` on the rival's. Stop trying moves when `alpha >= beta`.
      - Another way is to keep each position's value in a `table`, under its `key`.
    opponents: [minimax]
    matches: 5
    goal: {win_rate: 0.5}
    setup: {first: 1, opening: [1]}

  - id: arena
    title: Arena
    brief: >-
      Whole games from either seat, against a rival who makes no mistake. Draw them all. In a
      tournament, the winner is whoever also sets the most traps.
    hints:
      - The empty board is the costliest to search, and every first move leads to a draw.
      - Of moves with equal values, prefer the one that leaves the rival the most ways to go wrong.
    opponents: [minimax]
    rotate_seats: true
    matches: 4
    goal: {win_rate: 0.5}
