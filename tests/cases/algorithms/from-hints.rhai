// What a student has who follows the hints of every level before the last.
// The tests make their wrong answers by changing lines of it.

fn backwards(list) {
    let result = [];
    while list.len > 0 {
        result.push(list.pop());
    }
    return result;
}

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

fn distinct(items) {
    let kept = [];
    let known = set();
    for item in items {
        if item !in known {
            known.add(item);
            kept.push(item);
        }
    }
    return kept;
}

fn route_to(came_from, goal) {
    let place = goal;
    let places = [goal];
    while place in came_from {
        place = came_from[place];
        places.push(place);
    }
    return backwards(places);
}

fn reachable(start, neighbours) {
    let seen = set([start]);
    let waiting = [start];
    while waiting.len > 0 {
        let place = waiting.pop();
        for next in neighbours.call(place) {
            if next !in seen {
                seen.add(next);
                waiting.push(next);
            }
        }
    }
    return seen.to_array();
}

fn bfs(start, goal, neighbours) {
    let seen = set([start]);
    let came_from = table();
    let waiting = [start];
    while waiting.len > 0 {
        let place = waiting.shift();
        if place == goal {
            return route_to(came_from, goal);
        }
        for next in neighbours.call(place) {
            if next !in seen {
                seen.add(next);
                came_from[next] = place;
                waiting.push(next);
            }
        }
    }
    return ();
}

fn cheapest_first(roads) {
    let waiting = queue();
    for road in roads {
        waiting.push(road.cost, road.to);
    }
    let places = [];
    while !waiting.is_empty {
        places.push(waiting.pop());
    }
    return places;
}

fn dijkstra(start, goal, roads) {
    let best = table();
    best[start] = 0;
    let came_from = table();
    let waiting = queue();
    waiting.push(0, start);
    while waiting.len > 0 {
        let place = waiting.pop();
        if place == goal {
            return route_to(came_from, goal);
        }
        for road in roads.call(place) {
            let cost = best[place] + road.cost;
            if road.to !in best || cost < best[road.to] {
                best[road.to] = cost;
                came_from[road.to] = place;
                waiting.push(cost, road.to);
            }
        }
    }
    return ();
}

fn manhattan(a, b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

fn astar(start, goal, roads, estimate) {
    let best = table();
    best[start] = 0;
    let came_from = table();
    let waiting = queue();
    waiting.push(0, start);
    while waiting.len > 0 {
        let place = waiting.pop();
        if place == goal {
            return route_to(came_from, goal);
        }
        for road in roads.call(place) {
            let cost = best[place] + road.cost;
            if road.to !in best || cost < best[road.to] {
                best[road.to] = cost;
                came_from[road.to] = place;
                waiting.push(cost + estimate.call(road.to), road.to);
            }
        }
    }
    return ();
}

fn plan(me, walls) {
    let health = table();
    let forbidden = walls;
    for tile in me.listen() {
        health[tile.position] = tile.health;
        if tile.unit == "sleeper" {
            for dir in DIRECTIONS {
                forbidden.add(tile.position.step(dir));
            }
        }
    }
    let roads = |place| {
        let found = [];
        for dir in DIRECTIONS {
            let next = place.step(dir);
            if next !in forbidden {
                found.push(#{ to: next, cost: 1 + (health[next] ?? 0) });
            }
        }
        return found;
    };
    let exit = me.find_exit();
    let path = astar(me.position, exit, roads, |place| manhattan(place, exit));
    path.shift();
    return path;
}

fn init(me) {
    this.walls = set();
    this.plan = plan(me, this.walls);
}

fn turn(me) {
    for dir in DIRECTIONS {
        this.walls.add(me.look(dir)[-1].position);
    }
    if this.plan[0] in this.walls {
        this.plan = plan(me, this.walls);
    }
    let dir = me.direction_of(this.plan[0]);
    if me.feel(dir).is_enemy {
        return attack(dir);
    }
    this.plan.shift();
    return move(dir);
}
