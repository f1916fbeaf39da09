format: 1
name: pawns
game: rules.rhai
levels:
  - {id: plain, opponents: [random], setup: {side: 4, style: plain}}
  - {id: lines, opponents: [random], setup: {side: 4, style: lines}}
  - {id: frame, opponents: [random], setup: {side: 6, style: frame}}
  - {id: felt, opponents: [random], setup: {side: 8, style: felt}}
  - {id: chequered, opponents: [random], setup: {side: 8, style: chequered}}
  - {id: crossings, opponents: [random], setup: {side: 13, style: crossings}}
  - {id: hexagons, opponents: [random], setup: {side: 7, style: hexagons}}
  - id: crowded
    opponents: [random]
    setup:
      side: 4
      style: chequered
      extras:
        - title: <b>Reserve</b>
          board: [[k, K, n], ["#", 2048, N]]
          style: chequered
          marked: [[1, 1]]
          pieces:
            k: {seat: 0, shape: king}
            K: {seat: 1, shape: king}
            n: {seat: 0, shape: text, text: ♞, name: knight}
            N: {seat: 1, shape: text, text: ♞, name: knight}
            "#": {shape: block}
        - {cards: [Kh, 7, null], seat: 0, marked: [0], moves: [pass, null, null]}
        - {meter: 3, max: 10, seat: 1, note: <i>time</i>}
        - {table: [[{seat: 0}, 4], [{seat: 1}, {text: 3, tone: bad}]], header: [who, pawns]}
        - The first across wins.
