games: 10
openings: 0
agents:
  - {name: greedy, type: greedy}
  - {name: dice, type: random}
