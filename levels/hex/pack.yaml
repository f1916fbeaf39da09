format: 1
name: hex
game: hex
title: Hex
version: 1.0.0
description: From a single march to a searching bot, in a strategy game with no dice and no secrets.
starter: starter
solution: minimax
arena: arena

levels:
  - id: attack
    title: First blood
    brief: >-
      Your swordsmen stand next to the enemy's last archers. March onto their hex, and the
      battle is fought at once. Whoever has no unit left on the board loses.
    teaches: [march, me.mine, me.theirs, hex.id]
    hints:
      - A march names two hexes by number, the one it leaves and the one it enters.
      - "`me.mine[0].id` is the number of your hex, and `me.theirs[0].id` the enemy's."
      - Return `march(me.mine[0].id, me.theirs[0].id)` in place of `hold()`.
    opponents: [statue.rhai]
    solution: steps/01-attack
    max_rounds: 3
    par: {mean_rounds: 1}
    setup:
      resources: {}
      armies: [{8: [10, 0, 0]}, {9: [0, 12, 0]}]
      stocks: [{}, {}]

  - id: approach
    title: The long walk
    brief: A stack marches one hex a turn, and this time the enemy is in the far corner. Get there.
    teaches: [me.moves, me.distance, order.to]
    hints:
      - "`me.moves()` lists every march that you could make. One of them is better than the rest."
      - "`me.distance(step.to, me.theirs[0].id)` tells how far from the enemy a march ends."
      - Loop over `me.moves()`, remember the march with the smallest distance, and return it.
    opponents: [statue.rhai]
    solution: steps/02-approach
    max_rounds: 8
    par: {mean_rounds: 5}
    setup:
      resources: {}
      armies: [{0: [10, 0, 0]}, {17: [0, 12, 0]}]
      stocks: [{}, {}]

  - id: counters
    title: The right tool
    brief: >-
      Archers shoot knights, knights ride down swordsmen, and swordsmen cut down archers.
      Three of your stacks surround the enemy, and you have one turn. Which one attacks?
    teaches: [battle, battle.winner, me.hex, hex.army, hex.owner]
    hints:
      - The largest stack is not the best one. Battles have no dice, so you can ask beforehand.
      - "`battle(me.hex(step.from).army, me.hex(step.to).army).winner` tells how a march would end."
      - Return the march of `me.moves()` that goes onto an "enemy" hex and that the "attacker" wins.
    opponents: [statue.rhai]
    solution: steps/03-counter
    max_rounds: 1
    par: {mean_score: 50}
    setup:
      resources: {}
      armies: [{4: [30, 0, 0], 9: [0, 12, 0], 12: [0, 0, 8]}, {8: [0, 0, 11]}]
      stocks: [{}, {}]

  - id: match-up
    title: Pick your fights
    brief: >-
      Three stacks face three, and each of yours stands nearest to the one that would destroy it.
      Lead each to the enemy that it beats.
    teaches: [order.from, queue, battle.attacker]
    hints:
      - Walk towards the nearest enemy that this stack beats, not towards the nearest enemy.
      - Leave out every march onto a hex where the stack would lose, or where a friend stands.
      - >-
        For each march and each enemy that its stack beats, push the march into a `queue()` with
        the distance that would be left as its priority. Then `pop()` the best.
    opponents: [statue.rhai]
    solution: steps/04-match-up
    max_rounds: 20
    par: {mean_rounds: 12, mean_score: 30}
    setup:
      board: {radius: 3}
      resources: {}
      armies:
        - {11: [10, 0, 0], 19: [0, 10, 0], 24: [0, 0, 10]}
        - {0: [0, 0, 10], 21: [20, 0, 0], 33: [0, 20, 0]}
      stocks: [{}, {}]

  - id: join
    title: Stronger together
    brief: >-
      Seven knights ride down 21 swordsmen in every battle, so your two stacks would fall one after
      the other. But a stack that marches onto a friend joins it.
    teaches: [hex.neighbors, me.army, army]
    hints:
      - Compare `battle(me.army, me.enemy_army)` with the battle of each stack alone.
      - While `me.mine` has more than one hex, march the first towards the second.
      - Choose among `home.neighbors` by distance to the target, and keep off the enemy's hex until you are one stack.
    opponents: [statue.rhai]
    solution: steps/05-join
    max_rounds: 10
    par: {mean_rounds: 5}
    setup:
      resources: {}
      armies: [{4: [20, 0, 0], 6: [20, 0, 0]}, {16: [0, 0, 7]}]
      stocks: [{}, {}]

  - id: recruit
    title: Reinforcements
    brief: >-
      You are outnumbered, but you have gold and metal. A turn can be an array of orders: buy ten
      swordsmen into your bank, deploy them onto your stack, and march.
    teaches: [buy, deploy, me.can_buy, me.bank]
    hints:
      - Units in the bank don't fight. They must be deployed onto a hex that you hold.
      - A purchase that you can't pay for is illegal, so ask `me.can_buy("swordsmen")` first.
      - Return `[buy("swordsmen"), deploy(home.id, army(10, 0, 0)), step]`, with the march last.
    opponents: [statue.rhai]
    solution: steps/06-recruit
    max_rounds: 6
    par: {mean_rounds: 3}
    setup:
      resources: {}
      armies: [{0: [10, 0, 0]}, {9: [15, 0, 0]}]
      stocks: [{gold: 10, metal: 10}, {}]

  - id: foresee
    title: What if?
    brief: >-
      One turn, three units to choose from, and two stacks that could attack. `me.after(orders)` is the
      position that your orders would lead to, so let the script try them all.
    teaches: [me.after, me.outcome, me.purchases, cost]
    hints:
      - "`me.purchases()` lists what you can afford, and `me.after(purchase).bank` is what it brings."
      - Put one loop inside another, over the purchases and the marches.
      - Build `[purchase, deploy(step.from, recruits), step]`, and return it if `me.after(orders).outcome == "win"`.
    opponents: [statue.rhai]
    solution: steps/07-foresee
    max_rounds: 1
    par: {mean_score: 20}
    setup:
      resources: {}
      armies: [{5: [6, 0, 0], 13: [0, 6, 0]}, {9: [30, 0, 5]}]
      stocks: [{gold: 20, wood: 20, metal: 20}, {}]

  - id: harvest
    title: Living off the land
    brief: >-
      Your stock is empty. A hex with a resource pays 10 of it to the first who marches there.
      Collect what swordsmen cost, and attack when you have enough of them.
    teaches: [me.hexes, hex.resource, me.stock]
    hints:
      - Ten swordsmen cost 10 gold and 10 metal. The wood is of no use to them.
      - Head for the nearest hex of `me.hexes` with gold or metal, until `battle` says that you would win.
      - "`buy(\"swordsmen\", min(me.stock.gold, me.stock.metal) / 10)` spends all that it can, and is legal with nothing to spend."
    opponents: [statue.rhai]
    solution: steps/08-harvest
    max_rounds: 20
    par: {mean_rounds: 10}
    setup:
      resources: {1: gold, 3: metal, 10: gold, 8: metal, 14: wood}
      armies: [{0: [10, 0, 0]}, {17: [25, 0, 0]}]
      stocks: [{}, {}]

  - id: split
    title: Leave a guard
    brief: >-
      Now a resource pays at the start of every turn, for as long as you hold its hex, and the larger
      army wins when the rounds run out. One stack can't stand on four hexes, but it can split.
    teaches: [march, me.income, me.at_limit, me.max_rounds]
    hints:
      - A single swordsman holds a hex as well as a hundred.
      - "`march(from, to, army)` moves only that army. The rest stays behind."
      - Walk from one free resource to the next with `home.army - army(1, 0, 0)`, and buy swordsmen every turn.
    opponents: [statue.rhai]
    solution: steps/09-split
    max_rounds: 12
    par: {mean_score: 190}
    setup:
      resources: {1: gold, 2: metal, 6: gold, 10: metal}
      armies: [{0: [10, 0, 0]}, {14: [150, 0, 0]}]
      stocks: [{}, {}]
      income: every_turn
      at_limit: larger_army

  - id: frontier
    title: Everywhere at once
    brief: >-
      Three veins of gold and metal run out from the centre, and a stack that follows one to its end has a
      long walk back. But units in the bank can be deployed on any hex that you hold.
    teaches: [me.bank, deploy, me.round]
    hints:
      - Buy every turn, but leave the units in the bank. Then every guard is a place to set out from.
      - Find a march of `me.moves()` onto a free resource, deploy one swordsman on its `from`, and march only him.
      - Swordsmen need as much gold as metal, so take them in turn. Deploy the whole bank in the last round.
    opponents: [statue.rhai]
    solution: steps/10-frontier
    max_rounds: 14
    par: {mean_score: 460}
    setup:
      board: {radius: 4}
      resources: {0: gold, 6: metal, 13: gold, 21: metal, 31: metal, 32: gold,
        33: metal, 34: gold, 38: gold, 45: metal, 51: gold, 56: metal}
      armies: [{30: [1, 0, 0]}, {60: [330, 0, 0]}]
      stocks: [{gold: 10, metal: 10}, {}]
      income: every_turn
      at_limit: larger_army

  - id: random
    title: A whole game
    brief: >-
      The classic rules, against a bot that buys and marches at random. The resources now differ from
      match to match, and you start from either corner. A match still open after 100 rounds is a draw.
    teaches: [array.shuffle, array.pick]
    hints:
      - Name no hex by its number. Work everything out from `me`.
      - Never attack unless `battle` says that you win, and buy before the enemy gets next to you.
      - "`rhaid new bot.rhai --pack hex --from hexbot` writes a bot that does both, for you to change."
    opponents: [random]
    solution: hexbot
    rotate_seats: true
    matches: 24
    goal: {win_rate: 0.75}
    par: {win_rate: 0.85}

  - id: ambush
    title: Count their gold
    brief: >-
      Five swordsmen look like easy prey, but their stock buys thirty more, who can attack in the
      turn that they are bought. Never end a turn next to them until you could survive that.
    teaches: [me.enemy_stock, me.enemy_bank]
    hints:
      - The danger is the enemy's stack, plus its bank, plus what `me.enemy_stock` pays for.
      - Every resource lies two or more hexes from the enemy. Collect them all first.
      - Leave out every march that ends next to the enemy, unless your stack would beat that whole danger.
    opponents: [lurker.rhai]
    solution: steps/12-wary
    max_rounds: 25
    par: {mean_rounds: 8}
    setup:
      resources: {1: gold, 4: metal, 7: gold, 11: metal, 14: gold, 15: metal}
      armies: [{0: [10, 0, 0]}, {9: [5, 0, 0]}]
      stocks: [{}, {gold: 30, metal: 30}]

  - id: race
    title: The land grab
    brief: >-
      A larger board, where resources pay every turn and the larger army wins after 30 rounds.
      Hexbot keeps all its units in one stack. Take the land before it does.
    teaches: [me.income, me.enemy_army, me.theirs]
    hints:
      - A resource taken in round 2 pays 28 times. Early hexes matter more than early battles.
      - Every unit costs gold, so go for that first. Keep your main stack off hexes where a neighbor would beat it.
      - Leave a guard on each resource, spend everything each turn, and attack what you can beat. The `grabber` bot does that.
    opponents: [hexbot]
    solution: grabber
    rotate_seats: true
    matches: 30
    max_rounds: 30
    goal: {win_rate: 0.75}
    par: {win_rate: 0.82}
    setup:
      board: {radius: 3}
      income: every_turn
      at_limit: larger_army

  - id: hexbot
    title: One move ahead
    brief: >-
      Back to the classic rules, where Hexbot is at home. It saves its stock until a purchase wins a
      battle, and punishes whoever walks up to it. Before you march, ask what it could answer.
    teaches: [me.after, me.my_turn, me.purchases]
    hints:
      - In `me.after(orders)` it is the enemy's turn, so `moves()` and `purchases()` of that position are the enemy's.
      - Give each position a number, such as your units and stock less theirs. A march is as good as its worst answer.
      - Let the answers include buying and deploying before the attack, and among safe marches prefer those towards resources.
    opponents: [hexbot]
    solution: steps/14-answer
    rotate_seats: true
    matches: 80
    goal: {win_rate: 0.62}
    par: {win_rate: 0.66}

  - id: grabber
    title: Deeper
    brief: >-
      Grabber takes resources as fast as anyone can, and never looks ahead. Looking two turns ahead
      for each side costs many positions, so skip those that can't change your choice.
    teaches: [ops_left, me.outcome]
    hints:
      - Count a held resource as the income that it will bring. And ten knights beat thirty swordsmen unharmed.
      - Stop trying answers to a march as soon as one makes it worse than your best so far. That is alpha-beta pruning.
      - Search two plies, then four, and return the best so far when `ops_left()` runs low.
    opponents: [grabber]
    rotate_seats: true
    matches: 40
    max_rounds: 30
    goal: {win_rate: 0.66}
    par: {win_rate: 0.7}
    setup: &arena
      income: every_turn
      at_limit: larger_army

  - id: continent
    title: The continent
    brief: >-
      This board has 469 hexes, and Hexbot is 24 marches away. No search sees that far, and a script that
      reads the whole board for every position runs out of operations. Field 800 units in 30 rounds.
    teaches: [ops_left, me.distance, me.hex]
    hints:
      - "`me.hexes` costs more on a large board. `me.hex(id)`, `me.mine` and `me.after` do not."
      - Resources never move, so list them once, in `init`, and keep the list in `this`.
      - Steer by distance to the nearest free resource, and search only for the battles nearby.
    opponents: [hexbot]
    rotate_seats: true
    matches: 4
    max_rounds: 30
    goal: {win_rate: 1.0, mean_score: 800}
    par: {mean_score: 1000}
    setup:
      board: {radius: 12}
      income: every_turn
      at_limit: larger_army

  - id: arena
    title: The arena
    brief: >-
      Minimax searches as you do. Hold your own against it to clear the level, then use
      `rhaid compare` and `rhaid tournament`, which play here, to get past it.
    teaches: [ops_left, me.after]
    hints:
      - The first player has the edge, so judge a change over many matches from both seats.
      - Minimax spends a twentieth of the operations that a turn allows. You may spend them all.
      - Deep in its search it tries only attacks and free resources, so it misses a quiet march that sets a trap.
    opponents: [minimax]
    rotate_seats: true
    matches: 40
    max_rounds: 30
    goal: {win_rate: 0.28}
    par: {win_rate: 0.33}
    setup: *arena
