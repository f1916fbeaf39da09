format: 1
name: algorithms
game: dungeon
title: Algorithms
version: 1.0.0
description: From lists and maps to breadth-first search, Dijkstra and A*, first as exercises and then in the dungeon.
license: MIT OR Apache-2.0
starter: starter.rhai
solution: solution.rhai
extras: [find_exit, listen]
arena: expedition
levels:
  - id: lists
    title: Lists
    brief: >-
      Finish `backwards(list)`, which returns the list's items in the opposite order:
      `backwards([1, 2, 3])` is `[3, 2, 1]`. A list has `list.len` items, from `list[0]` on.
      `list.push(item)` adds one at the end, and `list.pop()` takes the last one off and gives it to you.
    hints:
      - The last item of `list` is the first that `result` needs. Move the items over one at a time.
      - "`while list.len > 0 { ... }` runs its braces until the list is empty."
      - |-
        In place of the comment in `backwards`, write:
        while list.len > 0 {
            result.push(list.pop());
        }
    tests: tests/backwards.rhai
    without: [reverse]
    # Low enough that an endless loop is reported at once.
    limits: &small {turn_ops: 300000}

  - id: maps
    title: Maps
    brief: >-
      Add a function `tally(words)`, which returns a map from each word to how often it is in the list:
      `tally(["rat", "bat", "rat"])` is `#{bat: 1, rat: 2}`. `#{}` is an empty map. `counts[word] = 1;` stores
      a value under a key, and `word in counts` tells whether the key is there.
    hints:
      - Keep `backwards`, and start a new function below it with `fn tally(words) {`.
      - Go through the list with `for word in words { ... }`. A new word gets 1, and a known one gets 1 more.
      - |-
        fn tally(words) {
            let counts = #{};
            for word in words {
                if word in counts {
                    counts[word] += 1;
                } else {
                    counts[word] = 1;
                }
            }
            return counts;
        }
    tests: tests/tally.rhai
    limits: *small

  - id: sets
    title: Sets
    brief: >-
      Add `distinct(items)`, which returns a list with only the first of each item: `distinct([3, 1, 3, 2, 1])`
      is `[3, 1, 2]`. It must be quick on a long list. Asking `item in list` looks through the whole list, but
      a `set()` answers at once. Every search needs this, to know where it has been.
    teaches: [set, set.add, set.contains]
    hints:
      - Keep two things, the list that you will return and a set of the items that you have seen.
      - Begin with `let seen = set();`. When `item !in seen`, call `seen.add(item)` and push the item.
    star_hint: A set remembers the order of its keys. Look up `set(keys)` and `to_array`.
    tests: tests/distinct.rhai
    goal: {mean_ops: 10000}
    par: {mean_ops: 2000}

  - id: tables
    title: Tables
    brief: >-
      A table is a map whose keys need not be words. A search notes in a table `came_from` the place from which
      it reached each place; only the start is not a key. Add `route_to(came_from, goal)`, which returns the list
      of places from the start to the goal. If `came_from["c"]` is "b" and `came_from["b"]` is "a", then
      `route_to(came_from, "c")` is `["a", "b", "c"]`, and `route_to(came_from, "a")` is `["a"]`.
    teaches: [table, table.contains]
    hints:
      - Begin at the goal and walk back. You are at the start when `place in came_from` is false.
      - That collects the places in the wrong order, and you have a function for that.
      - |-
        let place = goal;
        let places = [goal];
        while place in came_from {
            place = came_from[place];
            places.push(place);
        }
    tests: tests/route.rhai
    limits: *small

  - id: graphs
    title: Graphs
    brief: >-
      A graph is places with one-way roads between them. You get it as a function: `neighbours.call(place)` gives
      the list of places one road on. Add `reachable(start, neighbours)`, which returns a list of the start and
      every place that can be reached from it, each once and in any order. With the roads a>b, b>c and d>a,
      `reachable("a", neighbours)` may be `["a", "b", "c"]`. A place may be a word, a number or a position.
    teaches: [set.to_array]
    hints:
      - Keep a list of the places that are waiting to be looked at. At first it holds only the start.
      - While any is waiting, take one off the list, and put its neighbours on.
      - Roads can run in a circle. Keep a set of the places that you have seen, and let only new ones wait.
      - |-
        let seen = set([start]);
        let waiting = [start];
        while waiting.len > 0 {
            let place = waiting.pop();
            for next in neighbours.call(place) {
                // If `next` is new, add it to both.
            }
        }
        return seen.to_array();
    tests: tests/reachable.rhai
    limits: *small

  - id: bfs
    title: Breadth-first search
    brief: >-
      Add `bfs(start, goal, neighbours)`, which returns a path with the fewest steps, as a list of places from the
      start to the goal, or `()` if there is no way. With the roads a>b, b>c, c>d and b>d,
      `bfs("a", "d", neighbours)` is `["a", "b", "d"]`. Any of several equally short paths will do. The graph
      may be endless, so stop when you reach the goal.
    hints:
      - Start from a copy of `reachable`. Whenever you see a new place, note in a `table()` where you came from. A map won't do, since a place need not be a word.
      - When the place that you take off the list is the goal, `return route_to(came_from, goal);`. After the loop, `return ();`.
      - >-
        `pop()` takes the newest place, so the search dives down one road: that is depth-first. `shift()` takes the
        oldest, so every place one step away is tried before any that is two away.
    tests: tests/bfs.rhai
    points: 3
    partial: true
    limits: *small

  - id: queues
    title: Priority queues
    brief: >-
      From here on a road has a cost, and is a map such as `#{to: "b", cost: 5}`. Add `cheapest_first(roads)`, which
      returns the places that a list of roads leads to, cheapest first and equals in their order.
      `cheapest_first([#{to: "b", cost: 5}, #{to: "c", cost: 2}])` is `["c", "b"]`. A `queue()` does the work: whatever order
      things go in, the lowest priority comes out first.
    teaches: [queue, queue.push, queue.pop, queue.is_empty]
    hints:
      - Put every road in with `waiting.push(road.cost, road.to);`.
      - Then, until the queue is empty, push `waiting.pop()` onto the list that you return.
    tests: tests/cheapest-first.rhai
    without: [sort, min]
    limits: *small

  - id: dijkstra
    title: Dijkstra's search
    brief: >-
      Add `dijkstra(start, goal, roads)`, which returns a cheapest path, or `()` if there is no way.
      `roads.call(place)` gives the roads from a place, such as `[#{to: "b", cost: 2}]`, and each costs at least 1.
      If a>c costs 9, a>b 2 and b>c 3 (the tests write a>c:9), then `dijkstra("a", "c", roads)` is
      `["a", "b", "c"]`. As before, any best path will do, and the graph may be endless.
    hints:
      - Start from a copy of `bfs`. Let places wait in a `queue()`, with the cost of the whole way there as the priority.
      - The first way to a place may not be the cheapest. In place of the set, keep a table `best` of the least cost so far, with `best[start] = 0;`.
      - |-
        For each road from the place that left the queue:
        let cost = best[place] + road.cost;
        if road.to !in best || cost < best[road.to] {
            // Note the cost and where you came from, and let `road.to` wait.
        }
      - Stop when the goal leaves the queue. When it goes in, a cheaper way may still turn up.
    tests: tests/dijkstra.rhai
    points: 3
    partial: true
    limits: *small

  - id: estimates
    title: Estimates
    brief: >-
      A search can be quicker if it can estimate how far the goal is. Such an estimate, or heuristic, should be as high
      as it can be without ever being too high. Add `manhattan(a, b)`, which returns the fewest steps between two
      positions if there were no walls. Steps go right, down, left or up, so `manhattan(pos(1, 1), pos(4, 3))` is 5.
    teaches: [pos, position.x, position.y]
    hints:
      - Count the steps across and the steps up or down apart, and add them.
      - "`a.x - b.x` may be negative. `abs(n)` drops the sign."
    tests: tests/manhattan.rhai
    limits: *small

  - id: astar
    title: A* search
    brief: >-
      Add `astar(start, goal, roads, estimate)`. It returns a cheapest path as `dijkstra` does, but tries fewer places.
      `estimate.call(place)` guesses the cost from a place to the goal. It is 0 at the goal, and along a road it never falls
      by more than the road costs. Don't call `roads` for a place whose cost so far and estimate add up to more than the best
      path: if a>g costs 5, a>x costs 2 and x's estimate is 7, return `["a", "g"]` without trying x.
    hints:
      - Start from a copy of `dijkstra`. Only one line has to change.
      - A place's priority becomes the cost of the way there plus `estimate.call(road.to)`.
      - The estimate belongs in the priority only. `best` still holds real costs.
    tests: tests/astar.rhai
    points: 3
    partial: true
    limits: *small

  - id: storeroom
    title: The storeroom
    brief: >-
      Now `turn` must walk you (`@`) to the exit (`>`) by a shortest way, in 8 turnings of this room. A dungeon is a graph whose
      places are positions. `me.listen()` gives the tile of every crate (`X`), and `me.find_exit()` the goal. In
      `fn init(me)`, which runs once, make a function `let neighbours = |place| { ... };`, call your `bfs` with it, and keep the
      path in `this.plan`. Then follow that, one step a turn.
    teaches: [listen, find_exit, tile.position, position.step, DIRECTIONS, direction_of, move]
    hints:
      - Put the `position` of each tile of `me.listen()` into a set, `crates`. A place's neighbours are the four positions next to it that are not in the set.
      - |-
        A function with no name is written `|place| { ... }`, and can use the variables around it:
        let neighbours = |place| {
            let found = [];
            for dir in DIRECTIONS {
                let next = place.step(dir);
                if next !in crates {
                    found.push(next);
                }
            }
            return found;
        };
      - |-
        The path begins where you stand, so drop its first place:
        this.plan = bfs(me.position, me.find_exit(), neighbours);
        this.plan.shift();
      - |-
        `turn` takes the next place off the plan, and steps there:
        let dir = me.direction_of(this.plan.shift());
        return move(dir);
    without: &helpers [path_to, distance_to]
    max_rounds: 60
    goal: {mean_rounds: 17}
    points: 2
    limits: &modest {turn_ops: 500000, match_ops: 2000000}
    setup:
      vary: true
      legend: &things
        X: {unit: dummy, name: crate, health: 99}
        z: {unit: dummy, name: sleeper, health: 99}
        "2": {unit: dummy, name: rubble, health: 2}
        "5": {unit: dummy, name: rubble, health: 5}
        "9": {unit: dummy, name: rubble, health: 9}
      map: |
        XXXXXXXXXXXXX
        X.....X.....X
        X.XXX...XXX.X
        X...XXX.X...X
        X.X.@.X.X>X.X
        X.XXX.X.XXX.X
        X.......X...X
        X.XXXXX...X.X
        XXXXXXXXXXXXX

  - id: rubble
    title: Rubble
    brief: >-
      Rubble gives way if you `attack` it, once for each point of its health, which is its digit on the map. So a step onto a tile
      costs 1 round, plus the `health` of whatever stands there. The way with the fewest steps is no longer the quickest:
      plan with your `dijkstra`, and dig where the plan says so.
    teaches: [tile.health, feel, is_enemy, attack]
    hints:
      - In place of the set of crates, keep a table from each tile's position to its health. A crate has 99, so the search will go round it.
      - "Turn `neighbours` into `roads`, with `found.push(#{to: next, cost: 1 + (health[next] ?? 0)});`. The `?? 0` stands in where the table has nothing."
      - |-
        Take a place off the plan only when you really step there:
        let dir = me.direction_of(this.plan[0]);
        if me.feel(dir).is_enemy {
            return attack(dir);
        }
        this.plan.shift();
        return move(dir);
    without: *helpers
    max_rounds: 80
    goal: {mean_rounds: 26}
    points: 2
    limits: *modest
    setup:
      vary: true
      legend: *things
      map: |
        XXXXXXXXXXXXX
        X...X...X...X
        X.X.2.X.X.X.X
        X.X.X.X.2.X.X
        X@9.9.5.9.9>X
        X.X.X.X.X.X.X
        X.X...X...X.X
        XXXXXXXXXXXXX

  - id: sleepers
    title: Sleepers
    brief: >-
      Each `z` is asleep, and its tile's `unit` is "sleeper". Take the quickest way that wakes none. Your search
      needs no change for this: a rule about where you may go belongs in the graph.
    teaches: [tile.unit]
    hints:
      - While you go through `me.listen()`, collect the four positions next to each sleeper in a set, `forbidden`.
      - Leave out every road that leads to a forbidden position.
    judge: quiet.rhai
    without: *helpers
    max_rounds: 80
    goal: {mean_rounds: 18}
    points: 2
    limits: *modest
    setup:
      vary: true
      legend: *things
      map: |
        XXXXXXXXXXXXX
        X.....2.....X
        X.........z.X
        X..z..z.....X
        X@.........>X
        X...z...z...X
        X...........X
        X.....5.....X
        XXXXXXXXXXXXX

  - id: great-hall
    title: The great hall
    brief: >-
      The exit is far off, and Dijkstra's search spreads as far behind you as ahead. Find as quick a way for fewer
      operations, with your `astar` and your `manhattan`.
    hints:
      - Keep the exit in a variable, `exit`. The estimate is then `|place| manhattan(place, exit)`.
      - Search once, in `init`, and not on every turn. The profile shows where your operations go.
    without: *helpers
    max_rounds: 80
    goal: {mean_rounds: 26, mean_ops: 120000}
    points: 2
    limits: &roomy {match_ops: 5000000}
    setup:
      vary: true
      legend: *things
      map: |
        #######################
        #.....................#
        #.....XXX.......9.....#
        #.......2...5...9.....#
        #@......X...5...9....>#
        #.......X...5...2.....#
        #.....XXX...5...9.....#
        #...............9.....#
        #.....................#
        #######################

  - id: fog
    title: Fog
    brief: >-
      Walls (`#`) make no sound, so you know only those that you have seen. The last tile of
      `me.look(dir)` is a wall. Remember the walls, plan as if every other tile were floor, and plan again when a wall turns
      out to be in the way.
    teaches: [look, is_wall]
    hints:
      - Start with `this.walls = set();` in `init`. On each turn, add `me.look(dir)[-1].position` for all four directions.
      - Move your planning into a function, `plan(me, walls)`, that returns the plan. A wall is one more forbidden position. Hand it `this.walls`, since a function with no name can't see `this`.
      - In `turn`, when `this.plan[0] in this.walls`, set `this.plan = plan(me, this.walls);` before you step.
    without: *helpers
    max_rounds: 100
    goal: {mean_rounds: 30}
    points: 2
    limits: *roomy
    setup:
      vary: true
      map: |
        #################
        #.....#...#.....#
        #...#.#.#####.#.#
        #...#.......#.#>#
        #####.#####.#.#.#
        #@..........#...#
        #.#.#.###.#.###.#
        #.#.#.....#.....#
        #################

  - id: expedition
    title: The expedition
    brief: >-
      Every match has new caves, full of rubble. There is nothing new to learn here: the way must be quick, and so must the search.
    teaches: [ops_left]
    hints:
      - If you take too many rounds, check that your roads count the rubble's health as well as the walls.
      - If you take too many operations, plan again only when a new wall lies on the plan.
    without: *helpers
    matches: 40
    max_rounds: 200
    goal: {mean_rounds: 41, mean_ops: 200000}
    points: 3
    limits: *roomy
    setup:
      legend: *things
      generate: {style: caves, width: 21, height: 13, place: {"5": 10, "9": 20}}

  - id: one-search
    title: One search
    brief: >-
      You have written one search three times. Get out of here with a shorter script, and keep every other level cleared:
      make `dijkstra` and `bfs` a line each, by having them call `astar`. A token is one name, number or sign, so short
      names save nothing, and comments are free.
    hints:
      - Dijkstra's search is A* with an estimate that is always 0, which is written `|place| 0`.
      - "Breadth-first search is Dijkstra's with roads that all cost 1: `|place| neighbours.call(place).map(|next| #{to: next, cost: 1})`."
      - Your own tests and prints count too, and so do old versions of `turn`.
    star_hint: A function gives its last value without `return`, and `seen.add(item)` tells whether the item was new. `distinct` can be one line.
    judge: quiet.rhai
    without: *helpers
    max_rounds: 60
    goal: {tokens: 950}
    par: {tokens: 820}
    limits: *roomy
    setup:
      vary: true
      legend: *things
      map: |
        ###########
        #...2..#..#
        #.###..#..#
        #@..z..5.>#
        #.#....#..#
        #...9..#..#
        ###########
