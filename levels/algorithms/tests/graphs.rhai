// What the tests of the searches share: making graphs, and marking a path.
//
// A graph here is a list of one-way roads, each `[from, to, cost]`. A path is
// marked by walking it, so every path that is as good as the best one passes.

// Reads "a>b b>c", or with costs "a>b:2 b>c:5".
fn parse(text) {
    text.split(" ").map(|word| {
        let parts = word.split(":");
        parts[0].split(">") + [parse_int(parts.get(1) ?? "1")]
    })
}

fn describe(graph) {
    let has_costs = graph.some(|road| road[2] != 1);
    let text = "";
    for road in graph {
        text += ` ${road[0]}>${road[1]}`;
        if has_costs {
            text += `:${road[2]}`;
        }
    }
    `The one-way roads are${text}`
}

// Its places are the numbers from 0 to 8. `cost` is called with a road's two ends.
fn random(cost) {
    let graph = [];
    for from in 0..9 {
        let others = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        others.remove(from);
        others.shuffle();
        for to in others.extract(0, rand(1, 3)) {
            graph.push([from, to, cost.call(from, to)]);
        }
    }
    graph
}

// The function that `dijkstra` and `astar` are given.
fn roads(graph) {
    let leaving = table();
    for road in graph {
        leaving[road[0]] = (leaving[road[0]] ?? []) + [#{ to: road[1], cost: road[2] }];
    }
    return |place| leaving[place] ?? [];
}

// The function that `reachable` and `bfs` are given.
fn neighbours(graph) {
    let leaving = roads(graph);
    |place| leaving.call(place).map(|road| road.to)
}

// The least cost of each place that can be reached. It tries every road until
// nothing improves, which is slow, but is none of the searches that it marks.
fn least_costs(graph, start) {
    let least = table();
    least[start] = 0;
    let improved = true;
    while improved {
        improved = false;
        for road in graph {
            if road[0] in least && least[road[0]] + road[2] < (least[road[1]] ?? 1000000) {
                least[road[1]] = least[road[0]] + road[2];
                improved = true;
            }
        }
    }
    least
}

// What is wrong with a path, or `()`. `least` is `()` where there is no way.
private fn flaw(path, start, goal, roads, least) {
    if least == () {
        return if path != () { "there is no way, so it should be ()" };
    }
    if path == () {
        return "there is a way";
    }
    if type_of(path) != "array" {
        return "a path is a list of places";
    }
    if path.get(0) != start || path.get(-1) != goal {
        return "a path begins with the start and ends with the goal";
    }
    let cost = 0;
    for i in 1..path.len {
        let to = path[i];
        let road = roads.call(path[i - 1]).find(|road| road.to == to);
        if road == () {
            return `no road leads from ${path[i - 1]} to ${to}`;
        }
        cost += road.cost;
    }
    if cost > least {
        if cost == path.len - 1 {
            `that takes ${cost} steps and ${least} would do`
        } else {
            `that costs ${cost} and the cheapest way costs ${least}`
        }
    }
}

// Fails the test if the path is wrong. `world` gives a sentence on where the search took place.
fn mark(path, start, goal, roads, least, world) {
    let problem = flaw(path, start, goal, roads, least);
    if problem != () {
        throw `from ${start} to ${goal} you returned ${path.to_debug()}, but ${problem}. ${world.call()}`;
    }
}

fn mark_in(graph, path, start, goal) {
    mark(path, start, goal, roads(graph), least_costs(graph, start)[goal], || describe(graph))
}

// The roads of a floor with no walls and no edge.
fn open_floor(place) {
    DIRECTIONS.map(|dir| #{ to: place.step(dir), cost: 1 })
}

fn mark_on_open_floor(path, start, goal, least) {
    mark(path, start, goal, |place| open_floor(place), least, || "The floor has no walls and no edge")
}
