format: 1
name: kuhn
game: rules.rhai
seats: 2
title: Kuhn poker
version: 1.0.0
description: Three cards and one bet are enough for secrets, bluffs and mixed strategies.
license: MIT OR Apache-2.0
starter: starter.rhai
solution: reader.rhai
arena: arena
levels:
  - id: value
    title: Bet on a sure thing
    brief: >-
      You each stake a chip and get one of three cards: jack, queen or king. You may bet a second chip,
      and the higher card takes all. This rival calls every bet. Win chips over 100 hands.
    teaches: [view, moves]
    hints:
      - me.view.card is your card. You never see the rival's until the hand is over.
      - The king always wins and the jack always loses. With which do you want more at stake?
      - Return "bet" with the king, and otherwise "check".
    solution: steps/01-value.rhai
    opponents: [caller.rhai]
    matches: 10
    goal: {mean_score: 16}

  - id: fold
    title: Know when to fold
    brief: >-
      This rival bets with every card. Facing a bet, you may call with a second chip, or fold and lose
      only the first.
    hints:
      - You face a bet when "call" is in me.moves().
      - A jack can't win, so folding saves a chip.
      - A queen beats this rival half of the time. Calling breaks even, and folding loses a chip.
    solution: steps/02-fold.rhai
    opponents: [reckless.rhai]
    matches: 14
    goal: {mean_score: 17}

  - id: bluff
    title: The bluff
    brief: >-
      This rival puts in a second chip only with the king. Playing your cards honestly wins nothing from
      it.
    hints:
      - Its bet tells you its card, so your queen should fold.
      - What does it do with the queen, when you bet?
      - Bet with the jack. To keep the earlier levels, count in `this` how often that works, from `me.view.last`, and stop if it doesn't.
    solution: steps/03-bluff.rhai
    opponents: [honest.rhai]
    matches: 10
    goal: {mean_score: 11}

  - id: mix
    title: Keep them guessing
    brief: >-
      This rival studies you for 200 hands. Always bluff, and it will call. Never bluff, and it will
      fold. The way to give nothing away is to leave the choice to chance. Lose next to nothing.
    hints:
      - "`rand(1, 3) == 1` is true one time in three."
      - Bluff so often that calling with a queen earns the rival just what folding does. That is one jack in three.
      - Call with the queen so often that a bluff earns it nothing. That is one time in three, or two in three when you went first and checked.
    solution: steps/04-mix.rhai
    opponents: [reader.rhai]
    matches: 18
    goal: {mean_score: -12}
    setup: {hands: 200}

  - id: arena
    title: Arena
    brief: >-
      A perfect mix can't be beaten, but it also lets most mistakes go unpunished. This rival plays at
      random. Win its chips, and for the star, win more than the mix would.
    hints:
      - Keep count of how your bluffs and your calls with the queen turn out.
      - A bluff pays if it wins more than one time in three, and a call if it wins more than one time in four.
    opponents: [random]
    rotate_seats: true
    matches: 16
    goal: {mean_score: 12}
    par: {mean_score: 25}
