format: 1
name: dilemma
game: rules.rhai
seats: 2
title: The prisoner's dilemma
version: 1.0.0
description: Both choose at once, again and again. Work out who you are dealing with.
license: MIT OR Apache-2.0
starter: starter.rhai
solution: steps/05-model.rhai
arena: arena
levels:
  - id: trust
    title: Trust
    brief: >-
      In each of 50 rounds you both choose at once. Cooperating together earns 3 each, and defecting
      together 1 each. A lone defector takes 5 and leaves the other nothing. Your goal is points, and not
      to beat your rival, who repays whatever you do.
    hints:
      - In any one round, defecting pays more. What does it cost you in the next?
      - Return "cooperate".
    solution: steps/01-trust.rhai
    opponents: [mirror.rhai]
    matches: 3
    goal: {mean_score: 144}
    par: {mean_score: 150}
    setup: {rounds: 50}

  - id: defend
    title: Tit for Tat
    brief: >-
      This rival never cooperates. Stop it from taking advantage of you, without spoiling the last level.
    teaches: [view, seat]
    hints:
      - me.view.played[1 - me.seat] lists the rival's moves, and index -1 is the latest.
      - Cooperate in the first round, when the list is empty. After that, do what the rival did last.
    solution: steps/02-tit-for-tat.rhai
    opponents: [bully.rhai]
    goal: {mean_score: 46}
    par: {mean_score: 49}
    setup: {rounds: 50}

  - id: forgive
    title: Forgiveness
    brief: >-
      This rival repays you too, but it begins by defecting. Two players who each repay the other's last
      move never get over that.
    hints:
      - Watch Tit for Tat play it. Who defects in each round?
      - Let one defection pass. Defect only after two in a row.
    solution: steps/03-forgive.rhai
    opponents: [wary.rhai]
    matches: 3
    goal: {mean_score: 140}
    par: {mean_score: 147}
    setup: {rounds: 50}

  - id: probe
    title: A test of character
    brief: >-
      This rival cooperates whatever you do. While you are kind, it looks just like the first one. Find out
      which you face, and make peace if you were wrong.
    teaches: [round]
    hints:
      - Only a defection tells them apart, and the answer comes a round later.
      - Defect until the rival has defected once. Then cooperate, unless it goes on defecting for three rounds.
    solution: steps/04-probe.rhai
    opponents: [saint.rhai]
    goal: {mean_score: 230}
    par: {mean_score: 248}
    setup: {rounds: 50}

  - id: model
    title: A model of the rival
    brief: >-
      In some matches this rival mostly repays you, and in others it takes no notice of you. Either way it
      is erratic, so one test proves nothing. Measure how it answers, and play what pays.
    hints:
      - Play both moves for the first ten rounds or so. Count, in `this`, how often the rival cooperates in the round after each.
      - If it cooperates with chance p after you cooperate, cooperating for ever earns 3p a round.
      - If it cooperates with chance q after you defect, defecting for ever earns 1 + 4q. Keep counting, and play the better one.
    opponents: [moody.rhai]
    matches: 50
    goal: {mean_score: 157}
    setup: {rounds: 60}

  - id: arena
    title: Arena
    brief: >-
      The classic contest of 200 rounds, here against Tit for Tat. Bring a script that does well
      against anyone, and try it on your classmates' with `--vs`.
    hints:
      - Tit for Tat never scores more than its rival, and yet it gathers more points than most.
      - Nobody can repay what you do in the last round.
    opponents: [mirror.rhai]
    rotate_seats: true
    matches: 2
    goal: {mean_score: 590}
