board: 5x4
games: 6
openings: {plies: 4, only: drawn}
agents:
  - {name: greedy, type: greedy}
  - {name: dice, type: random}
