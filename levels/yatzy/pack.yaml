format: 1
name: yatzy
game: yatzy
title: Yatzy
version: 1.0.0
description: Teach your script to score five dice, then to play a whole card, then to beat a rival.
license: MIT OR Apache-2.0
starter: starter
solution: planner
arena: showdown
levels:
  - id: upper
    title: Ones to sixes
    brief: >-
      Write `fn points(box, dice)`, which says what five dice are worth in a box. The boxes "ones" to "sixes"
      score the sum of the dice with that face: [4, 1, 4, 6, 4] is 12 in "fours" and 0 in "twos".
    teaches: [BOXES]
    hints:
      - Start with "ones". Go through the dice with `for die in dice { ... }`, and add up those that match.
      - The six boxes differ only in the face. `BOXES.index_of(box) + 1` is that face.
      - "`let face = BOXES.index_of(box) + 1; dice.filter(|die| die == face).len() * face`"
    par: {win_rate: 1.0}
    setup:
      kata: [ones, twos, threes, fours, fives, sixes]

  - id: chance
    title: Chance
    brief: >-
      "chance" takes any roll, and scores the sum of all five dice. One `points` function answers every kata,
      so it has to tell the boxes apart.
    hints:
      - "`switch box { \"chance\" => ..., _ => ... }` picks by name, and `_` catches every other box."
      - "Add the dice up before the `switch`: `let sum = 0; for die in dice { sum += die; }`"
    par: {win_rate: 1.0}
    setup:
      kata: [chance]

  - id: yatzy
    title: Yatzy!
    brief: Five dice alike score 50 in "yatzy", whatever their face. Any other roll scores 0.
    hints:
      - How many dice show the same face as `dice[0]`?
      - "`let first = dice[0]; if dice.all(|die| die == first) { 50 } else { 0 }`"
    par: {win_rate: 1.0}
    setup:
      kata: [yatzy]

  - id: straights
    title: Straights
    brief: >-
      1 2 3 4 5 scores 15 in "small_straight", and 2 3 4 5 6 scores 20 in "large_straight".
      The dice come in any order.
    hints:
      - Arrays can be compared with `==`, but only in the same order.
      - "`dice.sort();` sorts the array in place, and returns nothing."
      - "After sorting: `if dice == [1, 2, 3, 4, 5] { 15 } else { 0 }`"
    par: {win_rate: 1.0}
    setup:
      kata: [small_straight, large_straight]

  - id: of-a-kind
    title: Counting faces
    brief: >-
      "three_of_a_kind" and "four_of_a_kind" score the sum of three or four dice alike, and no others:
      [5, 5, 2, 5, 5] is 15 in the first and 20 in the second.
    hints:
      - You need to know how many dice show each face. Count them once, and every box gets easier.
      - "`let tally = [0, 0, 0, 0, 0, 0, 0]; for die in dice { tally[die] += 1; }` makes `tally[5]` the number of fives."
      - "Four alike include three alike, so test with `>=`: `for face in 1..=6 { if tally[face] >= 3 { return 3 * face; } }` If the loop finds none, the answer is 0."
    par: {win_rate: 1.0}
    setup:
      kata: [three_of_a_kind, four_of_a_kind]

  - id: pairs
    title: Pairs
    brief: >-
      "one_pair" scores the two dice of the highest pair. "two_pairs" scores two pairs of different faces,
      so a full house counts and four alike do not.
    hints:
      - "The commonest face is not always the highest pair: [2, 6, 2, 6, 2] is 12 in \"one_pair\", not 4."
      - List every face that two or more dice show, highest first.
      - "`let pairs = [6, 5, 4, 3, 2, 1].filter(|face| tally[face] >= 2);` Then check `pairs.len()` before you use `pairs[0]` and `pairs[1]`."
    par: {win_rate: 1.0}
    setup:
      kata: [one_pair, two_pairs]

  - id: full-house
    title: Full house
    brief: Three dice of one face and two of another score their sum in "full_house". Five alike do not count.
    hints:
      - Which faces they are doesn't matter. What do the counts of a full house look like?
      - "`if 3 in tally && 2 in tally { sum } else { 0 }`"
    par: {win_rate: 1.0}
    setup:
      kata: [full_house]

  - id: best-box
    title: Your first game
    brief: >-
      Now play. Each of 15 rounds rolls five dice and calls `fn turn(me)`, and you fill one open box.
      Average 75 points. From here on, `score_of` does the scoring for you.
    teaches: [score, me.dice, me.open, score_of]
    hints:
      - The first open box rarely suits the dice. Try them all.
      - Loop over `me.open`, and remember the box with the highest `score_of(box, me.dice)`.
      - "`let best = me.open[0]; for box in me.open { if score_of(box, me.dice) > score_of(best, me.dice) { best = box; } } score(best)`"
    solution: hasty
    matches: 20
    goal: {mean_score: 75}
    par: {mean_score: 82}

  - id: reroll
    title: Roll again
    brief: Twice a round, you may keep some dice and roll the others again. Average 125.
    teaches: [keep, me.rolls_left, counts]
    hints:
      - Most boxes reward dice that are alike.
      - "`counts(me.dice)[0][0]` is the commonest face. Score only when `me.rolls_left` is 0."
      - "`if me.rolls_left > 0 { let face = counts(me.dice)[0][0]; return keep(me.dice.filter(|die| die == face)); }`"
    solution: collector
    matches: 30
    goal: {mean_score: 125}
    par: {mean_score: 145}

  - id: prices
    title: What a box costs
    brief: >-
      The most points now are not the most in the end. Each box can be used once, and 63 points in "ones" to
      "sixes" earn a bonus of 50. Average 184.
    teaches: [me.upper, me.card]
    hints:
      - 17 in "chance" is a poor use of that box, and 4 in "ones" a good one. `rhaid run --coach` lists your costliest moves.
      - Give each box a price, in a map such as `#{ones:2,chance:24}`, and take the box whose points beat its price by most.
      - Three of each face make exactly 63. In the upper section, add `2 * (points - 3 * face)` to a box's worth.
      - "`rhaid new bot.rhai --pack yatzy --from thrifty` writes a script with prices that work."
    solution: thrifty
    matches: 120
    goal: {mean_score: 184}
    par: {mean_score: 190}

  - id: open-faces
    title: Aim at what is open
    brief: This card has only the upper section. Four sixes are no use once "sixes" is filled. Average 60.
    teaches: [me.open, BOXES]
    hints:
      - Look at the card before you choose what to keep.
      - "`BOXES[face - 1] in me.open` tells whether a face is still worth collecting."
      - Go through `counts(me.dice)` and keep the first face whose box is open. If there is none, `keep([])`.
      - On a full card any face can still make a pair or a house, so aim like this only when no lower box is open.
    solution: steps/open-faces
    matches: 150
    goal: {mean_score: 60}
    par: {mean_score: 63}
    setup:
      boxes: [ones, twos, threes, fours, fives, sixes]

  - id: runs
    title: Nothing alike
    brief: This card has only the two straights, and collecting a face will never fill them. Average 4.
    teaches: [keep]
    hints:
      - A straight wants one die of each of its faces, so reroll every double.
      - "`[2, 3, 4, 5, 6].filter(|face| face in me.dice)` is what you hold of the large straight."
      - Keep that list for whichever open straight is nearest. To leave your other levels as they are, do so only when no other box is open.
    solution: steps/straights
    matches: 150
    goal: {mean_score: 4}
    par: {mean_score: 5}
    setup:
      boxes: [small_straight, large_straight]

  - id: odds
    title: Play the odds
    brief: >-
      Back to the full card, where perfect play averages 248.44. Work out what each way of keeping dice is
      worth on average, and take the best. Average 220.
    teaches: [me.rolls_left, me.upper]
    hints:
      - A plan is worth the sum, over its endings, of each one's chance times its points less its box's price.
      - Start with six plans, one for collecting each face. A die shows the face with chance 1/6 in one roll, and 11/36 in two.
      - For each face and each count from 0 to 5, find the best open box. Weigh those by the chance of ending on that count.
      - "Add plans for the straights, for keeping two pairs, and for scoring now. `rhaid new bot.rhai --pack yatzy --from planner` writes a script that has them all."
    matches: 120
    goal: {mean_score: 220}
    par: {mean_score: 228}

  - id: showdown
    title: Head to head
    brief: >-
      Play `thrifty`, which knows its prices but not its odds. The higher total wins, and you need 62% of the games.
    teaches: [me.total, me.rivals]
    hints:
      - Nothing you do changes your rival's dice, so most of winning is a high average. Clear "Play the odds" first.
      - In the last rounds, compare `me.total` with `me.rivals[0].total`. Take sure points when ahead, and gamble when far behind.
    opponents: [thrifty]
    rotate_seats: true
    matches: 200
    goal: {win_rate: 0.62}
    par: {win_rate: 0.66}
