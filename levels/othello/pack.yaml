format: 1
name: othello
game: rules.rhai
seats: 2
title: Othello
version: 1.0.0
description: Corners, mobility and the endgame, in a game where the lead is the worst guide. Its arena suits a contest.
starter: starter.rhai
solution: solution.rhai
arena: arena
limits: {turn_ops: 4000000}

levels:
  - id: wipeout
    title: Wipeout
    brief: >-
      You have one move, and it can flip every disc that your opponent has. The position differs from
      match to match, so let the script find it.
    teaches: [me.moves, me.after, me.view, grid.count, array.max_by]
    hints:
      - "`me.after(square)` is the position that a move would lead to, and its `view.board` is the board."
      - "`board.count(me.seat)` counts your discs."
      - Return `me.moves().max_by(|square| me.after(square).view.board.count(me.seat))`.
    opponents: [greedy.rhai]
    solution: steps/01-wipeout.rhai
    matches: 10
    max_rounds: 1
    setup:
      openings: [c4c5e6e3e2d6c6b6, d3c3b3e3f5e6f3d2d1g5h5c4, c4c5e6e3e2c3b6f6c2b4a4d6e7c6, f5f6d3e3f3c5b5f4,
        d3e3f5e6f3c3b3f4e7d2d1f2f1g5, d3c5f6f3b5c4g2e2f1d6]

  - id: corners
    title: Discs that stay
    brief: >-
      A whole game against Greedy, which flips all that it can. That gains it little, since most discs
      are flipped many times before the end. But a disc in a corner stays.
    teaches: [grid.get, me.seat]
    hints:
      - The corners are the squares 0, 7, 56 and 63. Take one whenever you can.
      - A disc next to an empty corner lets your opponent into it, most of all on the diagonal. Once the corner is taken it does no harm.
      - >-
        Give the position after each move 30 for a corner, -12 for a disc diagonally next to an empty one, and -4 for
        a disc beside it. Subtract the same for your opponent.
    opponents: [greedy.rhai]
    solution: steps/02-corners.rhai
    rotate_seats: true
    matches: 40
    limits: {turn_ops: 1000000}
    goal: {win_rate: 0.7}
    par: {win_rate: 0.8}
    setup: &openings
      openings: [f5f4c3c4, f5f4c3c6, f5f4c3d6, f5f4c3e6, f5f4c3f6, f5f4c3g6, f5f4d3c4, f5f4d3f6, f5f4e3f6,
        f5f4f3d6, f5f4g3c6, f5f4g3d6, f5f4g3e6, f5f4g3f6, f5f4g3g6, f5d6c3d3, f5d6c4b3, f5d6c4d3, f5d6c4g5,
        f5d6c5f4, f5d6c6f4, f5d6c7f3, f5d6c7f4, f5d6c7d7, f5f6d3e3, f5f6d3f4, f5f6d3c5, f5f6d3g5, f5f6c4e3,
        f5f6c4f4, f5f6c4g5, f5f6e6f4, f5f6e6d6, f5f6f7c5, f5f6f7g5, f5f6f7d6]

  - id: mobility
    title: Nowhere to go
    brief: >-
      Cornerer knows as much about corners as you do. It gives one away only when it has no other
      move, so see to it that it has none.
    teaches: [me.moves, me.after]
    hints:
      - In `me.after(square)` it is your opponent's turn, so `moves()` of that position are your opponent's.
      - Keep your score for corners, and take 2 from it for each move that you leave your opponent.
      - Some moves are worse to allow than others. Take 20 more for each corner among them.
    opponents: [cornerer.rhai]
    solution: steps/03-mobility.rhai
    rotate_seats: true
    matches: 32
    limits: {turn_ops: 1000000}
    goal: {win_rate: 0.72}
    par: {win_rate: 0.82}
    setup: *openings

  - id: endgame
    title: The last six squares
    brief: >-
      Six squares are empty, and only one move wins. Corners and mobility were only ever guesses
      at the final count. Now you can work it out.
    teaches: [me.scores, me.outcome, me.my_turn]
    hints:
      - When `me.view.board.count(-1)` is 6 or less, search with minimax until `position.outcome` is not "".
      - A pass is a move like any other, so the end may be more than six moves away.
      - On your turn take the best of the outcomes, and on your opponent's the worst. Stop at the first move that is sure to win.
    opponents: [minimax]
    solution: steps/04-endgame.rhai
    matches: 8
    setup:
      openings:
        - f5f6e6f4f3d6c6c5g6f7d3c4b4a4b5a5a6b3a3b6e8f8g4c3d7e3e2e7a7d8c7h6c8c2g5f1e1b7a8d1g7h8b2a1g8h7h5b8d2c1h4h3g3f2
        - f5f6e6d6d7g5c4d3e2f7g4d2d1b3g6h5f4c6g7f3e7e8h6h8b5b4h4b6c5h7a6h3a3b7a4f1a5c7g8f8f2a7d8c3a8e3a2c8b8e1c2g3g1c1
        - d3e3f5c5c4c3c2f4c6b6f3c7c8d8a6c1b4a3e8f6d6g5e6g3d7e7g4h4f2d2e2b5d1e1a4b3h5f7h3g6f1h6f8h2a2a5b1a1b2a7b7a8g7h7
        - e6f6f5d6d7g5g4f4c4f3g6h4c6b7c5e8g3d3b6h3a8c7c8h6h5b3c3b4b5b8g2h1h2d8f8d2a4a5b2a1a6e7b1e3c2a2a3e2c1d1g1f1f2a7
        - d3c3c4c5c6f4b3c2d1d6e6d7e3c7d8e7b6d2f3e2f2b4f7c1a3f1e1f5g4a4a5b5a6c8b8e8f8g3h4f6g6g5h5h3g1b7b1h6a8g7b2a1a2h1
        - c4e3f5b4d3f4f3f6a4g3e6d6e7f8e8d8g4g5h3c5f7f2g6h4h5d7b5h6c3a5a6d2c2b3a3e2c6h2g2d1f1b1c1a2a1h1e1b2g1b6g7h8g8h7

  - id: arena
    title: The arena
    brief: >-
      Whole games with 4,000,000 operations a turn and 50,000,000 a match. Strangler knows corners and mobility,
      but looks only one move ahead. Beat it, and then use `rhaid compare` and `rhaid tournament`, which play here.
    teaches: [ops_left, match_ops_left, me.key]
    hints:
      - Put your evaluation at the end of an alpha-beta search. The pack `connect4` teaches how to make that search deep.
      - Until late in the game, fewer discs are better than more. Discs next to empty squares give your opponent the most moves.
      - You have about 30 turns, so share `match_ops_left()` among them, and keep plenty for an exact search of the last ten squares.
    opponents: [strangler.rhai]
    rotate_seats: true
    matches: 24
    goal: {win_rate: 0.58}
    par: {win_rate: 0.7}
    setup: *openings
