format: 1
name: connect4
game: rules.rhai
seats: 2
title: Connect Four
version: 1.0.0
description: From one move ahead to Monte Carlo tree search, with one technique of game search in each level.
starter: starter.rhai
solution: solution.rhai
arena: arena
limits: {turn_ops: 4000000}

levels:
  - id: four
    title: Four in a row
    brief: >-
      You have one move, and one column wins. The position differs from match to match, so let the
      script find it.
    teaches: [me.moves, me.after, me.outcome]
    hints:
      - "`me.after(column)` is the position that a move would lead to. It changes nothing in the real game."
      - Loop over `me.moves()`, and look at the `outcome` of each position.
      - Return the column for which `me.after(column).outcome == "win"`.
    opponents: [careful.rhai]
    solution: steps/01-four.rhai
    matches: 12
    max_rounds: 1
    setup:
      openings: ["23352153356544", "25553052644036", "333346434446354556", "431242442224312630",
        "434026444332352213", "61033333324615111046"]

  - id: minimax
    title: Two threats at once
    brief: >-
      Win with your second move. Your opponent blocks whatever it can, so find the move to which
      every answer loses.
    teaches: [me.my_turn, me.round, me.max_rounds, array.max_by]
    hints:
      - Give a win the value 1000, a loss -1000 and a draw 0. You choose the highest value, and your opponent the lowest.
      - >-
        Write `worth(position, depth)`, which calls itself for each of `position.moves()`. It stops when
        `position.outcome` is not "", or when `depth` is 0.
      - >-
        A round is one disc. Every puzzle of this pack can be won by its last round, so search
        `me.max_rounds - me.round + 1` moves ahead.
    opponents: [careful.rhai]
    solution: steps/02-minimax.rhai
    matches: 12
    max_rounds: 3
    setup:
      openings: ["525406443144411550", "3442542044240261", "220246202200", "3351333301", "33133311",
        "244416440355553546", "5110423661511655", "303333362440525664"]

  - id: evaluate
    title: A good guess
    brief: >-
      A whole game, with 200,000 operations a turn. No search sees its end from here, and to a search
      that sees no end all moves look alike. Where yours stops, guess who stands better.
    teaches: [me.view, grid.line, grid.longest_run, array.count]
    hints:
      - >-
        In a whole game `me.max_rounds` is over 42. Look two moves ahead there, and at depth 0 work out a number
        from `position.view.board`. Keep it far below the value of a win.
      - A disc in the middle lies on the most lines. `board.line(3, 0, 0, 1).count(seat)` counts a seat's discs in column 3.
      - >-
        An empty cell that would complete a line is a threat, even before it can be played. Put a disc there in
        your copy of the board, and ask whether `board.longest_run(x, y) >= 4`.
    opponents: [careful.rhai]
    solution: steps/03-evaluate.rhai
    rotate_seats: true
    matches: 24
    limits: {turn_ops: 200000}
    goal: {win_rate: 0.77}
    par: {win_rate: 0.87}

  - id: alpha-beta
    title: Enough is enough
    brief: >-
      Win with your third move, on 600,000 operations a turn. That is too few for the 15,000 positions that
      minimax looks at, but most of them can't change your choice.
    teaches: [me.after]
    hints:
      - Once one answer makes a move worse than your best so far, its other answers don't matter.
      - >-
        Pass two bounds down the search. `alpha` is what the seat to move can already have, and `beta` is what
        its opponent can hold it to.
      - >-
        Raise `alpha` after each move, and `break` once `alpha >= beta`. If you negate values from one seat to the
        next, pass `-beta, -alpha`.
    opponents: [minimax]
    solution: steps/04-alpha-beta.rhai
    matches: 6
    max_rounds: 5
    limits: {turn_ops: 600000}
    setup:
      openings: ["0230202212533564", "43146154314533", "3601332433", "12111153404442", "4403454322543236",
        "411111306526"]

  - id: order
    title: Best first
    brief: >-
      Win with your fourth move, on 1,000,000 operations a turn. Alpha-beta skips the most when it tries
      the best move first, and `moves()` begins with the worst.
    teaches: [array.sort_by_key]
    hints:
      - You can't know the best move before the search, but a cheap guess is enough. `rhaid run --profile` shows what it saves.
      - The nearer a column is to the middle, the more often it is the best.
      - Try the columns in the order 3, 2, 4, 1, 5, 0, 6, at every depth of the search.
    opponents: [minimax]
    solution: steps/05-order.rhai
    matches: 4
    max_rounds: 7
    limits: {turn_ops: 1000000}
    setup:
      openings: ["55665656600565003442", "455535122551622110", "4125526312422044", "052526222344655510"]

  - id: table
    title: Been here before
    brief: >-
      Win with your eighth move, on 2,200,000 operations a turn. Only four columns are open, so the same
      discs fall in many orders, and your search works each position out again and again.
    teaches: [me.key, table]
    hints:
      - Keep a `table()` in `this`, from `position.key` to what the search found there. Call the search as `this.worth(…)`.
      - >-
        A value is exact only if it lies between `alpha` and `beta`. At or above `beta` it is a lowest value,
        and at or below `alpha` a highest.
      - >-
        Store both bounds. Return at once if the lowest reaches `beta`, if the highest is no more than `alpha`,
        or if they are equal. Start a new table each turn.
    opponents: [minimax]
    solution: steps/06-table.rhai
    matches: 2
    max_rounds: 15
    limits: {turn_ops: 2200000}
    setup:
      openings: ["2222520520005550501346", "415563146556614411515664", "030033344030043444256215"]

  - id: deepen
    title: As deep as time allows
    brief: >-
      You can win each of these games, but nobody tells you how soon. Some need a search of nine moves
      or more, and in others that search would take far more than your 2,500,000 operations.
    teaches: [ops_left]
    hints:
      - Search one move ahead, then two, and so on. Together the shallow searches cost little beside the last.
      - Check `ops_left()` inside the search. When it runs low, give up and play the choice of the last search that finished.
      - >-
        Stop as soon as a search finds a win, and begin each search with a new table. In the earlier puzzles,
        go on searching to the last round at once.
    opponents: [minimax]
    solution: steps/07-deepen.rhai
    matches: 10
    limits: {turn_ops: 2500000}
    setup:
      openings: ["4233033440", "243323342256", "6636544051", "6646531511566615551143444420",
        "3030650666506336050355531242", "5446654222252555446662460131"]

  - id: playouts
    title: Blindfold
    brief: >-
      Here you can't see the board, so there is nothing to evaluate, and 200,000 operations don't reach
      the end of the game. But you can still play a position out at random, and count who wins.
    teaches: [me.can, array.pick, me.after]
    hints:
      - >-
        `me.can("view")` is false in this level only. For each column, play random games to their end,
        and choose the column that wins the most.
      - >-
        Random answers are poor ones. Keep a tree with the visits and wins of each position tried, so that both seats
        learn. Add one position for each game.
      - >-
        Go down the tree by the highest `wins / visits + 0.8 * sqrt(ln(parent_visits) / visits)`, with the wins of the seat
        that chooses. Play the column with the most visits.
    without: [view]
    opponents: [minimax]
    solution: steps/08-playouts.rhai
    matches: 12
    limits: {turn_ops: 200000}
    goal: {win_rate: 0.75}
    setup:
      openings: ["33236266262662333521", "11110355354330335514", "5322533335553522221011"]

  - id: arena
    title: The arena
    brief: >-
      Whole games from two random discs, with 4,000,000 operations a turn and 50,000,000 a match. Beat Centrist
      to clear the level. Then use `rhaid compare` and `rhaid tournament`, which play here, to get better.
    teaches: [ops_left, match_ops_left]
    hints:
      - Centrist looks three moves ahead, and knows nothing of threats. Plain alpha-beta can afford six.
      - A match has up to 21 turns of yours, so share `match_ops_left()` among them.
      - When the board fills up, seat 0 usually gets rows 0, 2 and 4, and seat 1 the others. A threat is worth most on your own rows.
    opponents: [centrist.rhai]
    rotate_seats: true
    matches: 20
    goal: {win_rate: 0.5}
    par: {win_rate: 0.6}
    setup:
      openings: ["11", "12", "13", "14", "15", "21", "22", "23", "24", "25", "31", "32", "33", "34", "35",
        "41", "42", "43", "44", "45", "51", "52", "53", "54", "55"]
