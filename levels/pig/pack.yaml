format: 1
name: pig
game: rules.rhai
seats: [1, 4]
title: Pig
version: 1.0.0
description: Roll again, or bank what you have? Expected value, and when to ignore it.
license: MIT OR Apache-2.0
starter: starter.rhai
solution: steps/04-race.rhai
arena: arena
levels:
  - id: worth
    title: What a roll is worth
    brief: >-
      You play alone, for twenty turns. Each roll adds to the pot, and a 1 loses it. Hold to bank the pot.
      When is one more roll worth the risk?
    teaches: [view]
    hints:
      - me.view.pot is what you have at stake. Roll while it is small, and hold once it is large.
      - One face in six loses the pot. The other five gain 2, 3, 4, 5 or 6.
      - On average a roll gains (20 - pot) / 6. That is its expected value.
    solution: steps/01-twenty.rhai
    matches: 60
    goal: {mean_score: 140}
    setup: {turns: 20, target: 400}

  - id: loaded
    title: A stranger's die
    brief: >-
      This die has other faces, so 20 is the wrong place to stop. Let the script work out what a roll is
      worth, from what chance may do. Taking the mean at chance's turns and the best at your own is
      called expectimax.
    teaches: [after, chances]
    hints:
      - In me.after("roll"), chance is to move. Its `chances()` are pairs of a face and a weight.
      - "`after(face)` of that position is the game once the face has come up. Add its pot to your bank."
      - Roll if the mean of those, by weight, is more than you have now.
    solution: steps/02-expect.rhai
    matches: 40
    goal: {mean_score: 200}
    setup: {turns: 10, target: 800, faces: [1, 4, 5, 6, 7, 8, 9, 10, 11, 12]}

  - id: finish
    title: Enough to win
    brief: >-
      You and your rival both have 92, and the first to bank 100 wins. A point beyond that is worth
      nothing.
    teaches: [seat]
    hints:
      - me.view.banked[me.seat] is what you have, and me.view.target is what you need.
      - Hold as soon as the pot would take you there.
    solution: steps/03-finish.rhai
    opponents: [steady.rhai]
    matches: 300
    goal: {win_rate: 0.62}
    setup: {banked: [92, 92]}

  - id: behind
    title: Nothing to lose
    brief: >-
      You have 60, and your rival needs only 2 more. Holding at 20 earns the most points, and loses
      nearly every match. Play for the win.
    hints:
      - How likely are you to get another turn?
      - When the rival is close to the target, keep rolling until the pot would win.
    opponents: [steady.rhai]
    matches: 300
    goal: {win_rate: 0.11}
    setup: {banked: [60, 98]}

  - id: arena
    title: Arena
    brief: The whole race to 100, from either seat, against a rival who holds at 10.
    hints:
      - Hold a little later for every few points that you are behind, and a little sooner when you lead.
      - Luck decides most single matches. `rhaid compare` plays as many as it takes to tell two scripts apart.
    opponents: [timid.rhai]
    rotate_seats: true
    matches: 80
    goal: {win_rate: 0.55}
