board: 10x4
k: 3
format: gauntlet
challengers: 2
games: 2
agents:
  - {name: deep, type: alphabeta, depth: 3}
  - {name: tree, type: mcts, playouts: 20}
  - {name: greedy, type: greedy}
  - {name: dice, type: random}
