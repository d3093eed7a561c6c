board: 5x4
games: 4
agents:
  - {type: greedy}
  - {type: random}
