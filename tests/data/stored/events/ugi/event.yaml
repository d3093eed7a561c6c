games: 4
limits: {clock: 600s, increment: 1s, margin: 1s}
agents:
  - {name: middle, type: ugi, command: [./middle.sh]}
  - {name: dice, type: random}
