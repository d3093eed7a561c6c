board: 5x4
games: 6
openings: {plies: 6, only: long, length: 17}
agents:
  - {name: greedy, type: greedy}
  - {name: dice, type: random}
