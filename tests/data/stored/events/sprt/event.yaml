games: 200
sprt: {elo0: 0, elo1: 40, model: logistic, alpha: 0.1, beta: 0.2}
agents:
  - {name: deep, type: alphabeta, depth: 3}
  - {name: dice, type: random}
