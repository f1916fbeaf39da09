# yaml-language-server: $schema=pack.schema.json
format: 1
name: nim
game: rules.rhai         # the rules; `rhaid play --pack .` lets you try them by hand
seats: 2                 # or [least, most]
version: 0.1.0
starter: starter.rhai    # what `rhaid new` gives a player; it must clear no level
solution: solution.rhai  # must clear every level that names no solution of its own
arena: arena             # the level that tournaments play

# Copy a level to add one. While you edit, `rhaid watch solution.rhai` replays the pack on each save.
levels:
  - id: ten
    title: Ten sticks
    brief: Take one, two or three sticks a turn. Whoever takes the last one wins. Win every match.
    teaches: [view, moves]
    hints:
      - Whoever has to move with four sticks left can't win. What about eight?
    setup: {sticks: 10}  # any YAML; the rules get it in `start`
    opponents: [random]
    matches: 20

  - id: arena
    title: The arena
    brief: Twenty-one sticks, and you move first in only half of the matches. Win four in five.
    setup: {sticks: 21}
    opponents: [random]
    rotate_seats: true
    matches: 40
    goal: {win_rate: 0.8}
