format: 1
name: duel
game: duel
title: The Duel
version: 1.0.0
description: Build a fighter, find each opponent's habit, and punish it.
license: MIT OR Apache-2.0
starter: starter
solution: steps/11-mirror
arena: arena
levels:
  - id: classic
    title: Good Guy and Bad Guy
    brief: >-
      You are Good Guy, and the better fighter. Bad Guy strikes in every round, and a strike goes
      through a guard. Take the same stance as he does and you both attack.
    teaches: [strike, guard]
    hints:
      - Watch a match. Who gets to attack while you guard?
      - Return strike() from turn.
    solution: steps/01-strike
    opponents: [striker]
    matches: 200
    goal: {win_rate: 0.7}
    par: {win_rate: 0.78}
    setup:
      fighters:
        - {name: Good Guy, str: 19, dex: 13, con: 12, health: 200}
        - {name: Bad Guy, str: 14, dex: 6, con: 10, health: 200}

  - id: brother
    title: The big brother
    brief: >-
      Bad Guy's brother also strikes in every round, and he is too strong to trade blows with.
      When the stances differ, only the winner attacks.
    teaches: [heavy]
    hints:
      - Each stance beats one of the others and loses to the third.
      - Heavy beats strike. Return heavy().
    solution: steps/02-heavy
    opponents: [striker]
    matches: 20
    goal: {win_rate: 0.9}
    par: {mean_score: 200}
    setup:
      fighters:
        - {name: Good Guy, str: 19, dex: 13, con: 12, health: 200}
        - {name: Big Brother, str: 30, dex: 13, con: 12, health: 400}

  - id: giant
    title: The giant
    brief: >-
      From here on you choose your stats. The giant always strikes, but you have only 40 rounds to
      fell him. A winning stance does double damage if its stat is higher than the enemy's:
      str for heavy, dex for strike, con for guard.
    teaches: [stats, me.str, fighter.str]
    hints:
      - Without a build you have 19 str. How much has the giant?
      - Add `fn build(me) { stats(...) }`. Above (14, 6, 10), str costs 3 a point and the others 1, out of 24.
      - stats(20, 9, 13) costs exactly 24.
    solution: steps/03-build
    opponents: [striker]
    matches: 20
    max_rounds: 40
    goal: {win_rate: 0.9}
    par: {mean_rounds: 29}
    setup:
      fighters:
        - {name: Hero}
        - {name: Giant, str: 19, dex: 6, con: 10, health: 2100}

  - id: patron
    title: A rich patron
    brief: >-
      The champion picks her stances at random, so only a better build can beat her. This level
      gives you far more points than the others, and one script must fit them all.
    teaches: [budget]
    hints:
      - Unspent points are wasted. Work out your stats from me.budget.
      - Watch a match to see her stats. Each one that you top doubles a third of your wins.
      - Buy `me.budget / 4` points of str, and share what is left between dex and con.
    solution: steps/04-budget
    opponents: [random]
    matches: 100
    goal: {win_rate: 0.7}
    par: {win_rate: 0.8}
    setup:
      budget: 120
      fighters:
        - {name: Hero}
        - {name: Champion, str: 28, dex: 16, con: 20}

  - id: fixed
    title: The mule
    brief: >-
      The mule picks a stance when the match begins, and nothing will make him change it.
      You can't know which until you have seen it once.
    teaches: [fighter.last_stance, counter, stance, me.round]
    hints:
      - In round 1 there is no last stance, so play anything.
      - counter(name) gives a name, and stance(name) turns a name into an action.
      - After round 1, return stance(counter(me.enemy.last_stance)).
    solution: steps/05-last
    opponents: [stubborn]
    matches: 50
    goal: {win_rate: 0.9}
    par: {mean_score: 300}
    setup:
      fighters: [{name: Hero}, {name: Mule, health: 600}]

  - id: cyclic
    title: The dancer
    brief: The dancer never takes the same stance twice running, yet she is no harder to predict.
    teaches: [fighter.stances]
    hints:
      - Print me.enemy.stances and look for the rhythm.
      - She repeats three steps, in an order that changes from match to match.
      - Once there are three, counter me.enemy.stances[-3].
    solution: steps/06-cycle
    opponents: [dancer]
    matches: 50
    goal: {win_rate: 0.9}
    par: {mean_score: 240}
    setup:
      fighters: [{name: Hero}, {name: Dancer, health: 600}]

  - id: reactive
    title: The grudge
    brief: >-
      Grudge has no rhythm of his own. He is still fighting the last round. Keep your answer to the
      dancer as well: me.enemy.name tells you who you face.
    teaches: [me.last_stance, fighter.name]
    hints:
      - Compare each of his stances with the one you took a round earlier.
      - He plays counter(me.last_stance).
      - If me.enemy.name is "Grudge", return stance(counter(counter(me.last_stance))).
    solution: steps/07-react
    opponents: [grudge]
    matches: 50
    goal: {win_rate: 0.9}
    par: {mean_score: 300}
    setup:
      fighters: [{name: Hero}, {name: Grudge, health: 600}]

  - id: biased
    title: The gambler
    brief: >-
      The gambler rolls a die for every stance, so no single round tells you much. But his die is
      loaded, and the fight is long.
    teaches: [STANCES]
    hints:
      - One stance comes up more often than the others. Which one changes from match to match.
      - 'Count me.enemy.stances in a map, such as #{heavy: 0, strike: 0, guard: 0}.'
      - Counter the stance with the highest count, even just after it has failed you.
    solution: steps/08-count
    opponents: [gambler]
    matches: 120
    goal: {win_rate: 0.65}
    par: {win_rate: 0.75}
    setup:
      fighters: [{name: Hero, health: 1200}, {name: Gambler, health: 1900}]

  - id: adaptive
    title: The scholar
    brief: The scholar has learnt your last lesson, and uses it on you.
    teaches: [me.stances]
    hints:
      - Whatever she knows about you, you know too.
      - She counters the commonest of me.stances, and on a tie the earliest in STANCES.
      - Find your own commonest stance, and play the counter of its counter.
    solution: steps/09-model
    opponents: [scholar]
    matches: 50
    goal: {win_rate: 0.9}
    par: {mean_score: 300}
    setup:
      fighters: [{name: Hero}, {name: Scholar, health: 900}]

  - id: masks
    title: The masquerade
    brief: >-
      Behind the mask is the mule, the dancer, Grudge or the scholar, and the name won't tell you which.
    teaches: [fighter.stances, me.stances]
    hints:
      - You have a theory for each of them. Test them all at once.
      - Keep each theory's guess in `this`, and next round count the ones that came true.
      - Counter the guess of the theory with the most hits so far.
      - If the gambler now beats you, his lucky runs pass for habits. Give the favourite theory a free hit every fourth round.
    solution: steps/10-theories
    opponents: [masquerade]
    matches: 80
    goal: {win_rate: 0.9}
    par: {mean_score: 240}
    setup:
      fighters: [{name: Hero}, {name: Mask, health: 800}]

  - id: arena
    title: The oracle
    brief: >-
      An even fight, from both seats, against a bot that finds patterns as you do. Random play with
      the same build holds it to half. To do better, think as it thinks.
    teaches: [me.stances, counter]
    hints:
      - Read its script, which `rhaid new oracle.rhai --from oracle` writes out.
      - After round 1 it draws no random numbers, and it sees nothing that you can't.
      - Run its prediction with the two lists of stances swapped. It will counter that guess, so counter its counter.
    opponents: [oracle]
    rotate_seats: true
    matches: 100
    goal: {win_rate: 0.8}
    par: {mean_score: 300}
