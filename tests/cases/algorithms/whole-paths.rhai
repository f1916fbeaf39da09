// Right answers that are unlike the hints: recursion, whole paths in the queue, a set of
// finished places, and ties that go to the newest path.

fn visit(place, neighbours) {
    if place !in this {
        this.push(place);
        for next in neighbours.call(place) {
            this.visit(next, neighbours);
        }
    }
}

fn reachable(start, neighbours) {
    let found = [];
    found.visit(start, neighbours);
    found
}

fn bfs(start, goal, neighbours) {
    let seen = set([start]);
    let layer = [[start]];
    while !layer.is_empty() {
        let further = [];
        while !layer.is_empty() {
            let path = layer.pop();
            if path[-1] == goal {
                return path;
            }
            for next in neighbours.call(path[-1]) {
                if seen.add(next) {
                    further.push(path + [next]);
                }
            }
        }
        layer = further;
    }
}

fn dijkstra(start, goal, roads) {
    astar(start, goal, roads, |place| 0)
}

fn astar(start, goal, roads, estimate) {
    let finished = set();
    let waiting = queue();
    let pushed = 0;
    waiting.push(0, #{ path: [start], cost: 0 });
    while !waiting.is_empty {
        let way = waiting.pop();
        if !finished.add(way.path[-1]) {
            continue;
        }
        let onward = roads.call(way.path[-1]);
        if way.path[-1] == goal {
            return way.path;
        }
        for road in onward {
            let cost = way.cost + road.cost;
            pushed += 1;
            waiting.push((cost + estimate.call(road.to)) * 10000 - pushed, #{ path: way.path + [road.to], cost: cost });
        }
    }
}
