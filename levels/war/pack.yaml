format: 1
name: war
game: war
title: War
version: 1.0.0
description: A game of pure luck, until you choose the order of the cards you win.
license: MIT OR Apache-2.0
starter: starter
solution: counter
arena: count
levels:
  - id: order
    title: Order matters
    brief: >-
      The higher card takes both, and its owner puts them under the pile. This deal is the same in every
      match, so only your shuffling makes you lose it.
    teaches: [stack, won]
    hints:
      - The first card that you stack is the first that you draw again.
      - me.won already has your winning card first. Return stack(me.won).
    solution: plain
    opponents: [plain]
    matches: 20
    max_rounds: 60
    par: {mean_rounds: 12}
    setup:
      hands:
        - [4, 4, 14, 9]
        - [7, 10, 7, 3, 7, 6]

  - id: spoils
    title: The spoils of war
    brief: >-
      Equal cards mean war: three cards down, one up, and the winner takes all ten. They come to you in
      the order played, with the best of them buried.
    teaches: [rank]
    hints:
      - A strong card earns more the sooner it comes round again.
      - sort changes an array in place, so first copy me.won into a variable.
      - let cards = me.won; cards.sort(|a, b| b.rank - a.rank); stack(cards)
    solution: highest
    opponents: [plain]
    matches: 20
    max_rounds: 60
    par: {mean_rounds: 8}
    setup:
      hands:
        - [7, 5, 3, 5, 10]
        - [7, 14, 2, 5, 8, 10, 8, 2, 2, 3, 4, 3]

  - id: count
    title: Counting cards
    brief: >-
      A shuffled deck, and a rival who always stacks highest first. Every card that it wins is shown
      to you first, so you can know its pile, and which of its cards yours will meet.
    teaches: [seen, up, winner, size, count]
    hints:
      - Keep the rival's pile in `this` as a list of ranks, with 0 for a card that you haven't seen.
      - For each battle in me.seen, drop `battle.size / 2` cards from the front. If the rival won, add the cards at the back.
      - Your two cards will meet those at places me.count and me.count + 1.
      - If you know both, give the higher one your lowest card that beats it. If neither does, give it your lower card.
    solution: steps/03-count
    opponents: [highest]
    rotate_seats: true
    matches: 300
    goal: {win_rate: 0.6}
    par: {win_rate: 0.66}

  - id: foresee
    title: Battles to come
    brief: >-
      When your pile is the longer one, your cards will meet cards that the rival has not won yet.
      But you know both piles, so those battles hold no surprise. Now you need 85% of the matches.
    teaches: [counts]
    hints:
      - Keep a copy of your own pile too. You know the order, since you chose it.
      - On a copy, play one battle for each card in your pile, and add the rival's wins to its pile.
      - Play the wars too. Your copy knows the cards that lie face down, so it knows how the rival will stack them.
      - Stop at an unknown card. Then read the rival's cards at me.count and me.count + 1, as before.
    solution: steps/04-foresee
    opponents: [highest]
    rotate_seats: true
    matches: 150
    goal: {win_rate: 0.85}
    par: {win_rate: 0.9}

  - id: habit
    title: Another habit
    brief: >-
      This rival stacks differently, so your copy of its pile is wrong. Nothing tells you which rival
      you face, except the cards.
    teaches: [up]
    hints:
      - Compare each card that the rival turns up with the one you expected.
      - It stacks lowest first.
      - At the first wrong card, switch to the other order and forget the pile that you had.
    solution: steps/05-habit
    opponents: [lowest]
    rotate_seats: true
    matches: 30
    goal: {win_rate: 0.65}
    par: {win_rate: 0.85}

  - id: crowd
    title: Three's a crowd
    brief: Three players share two decks. The highest card takes all three, and only those tied for highest go to war.
    teaches: [seat, counts]
    hints:
      - Keep a pile and a habit for every seat.
      - At each place, the card to beat is the highest that any rival has there.
      - From the highest threat down, give each the lowest card that beats it, or else your lowest of all.
    opponents: [highest, lowest]
    rotate_seats: true
    matches: 60
    goal: {win_rate: 0.65}
    par: {win_rate: 0.75}
    setup: {decks: 2}
