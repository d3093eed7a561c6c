games: 4
seed: 5
agents:
  - {name: deep, type: alphabeta, depth: 3}
  - {name: tree, type: mcts, playouts: 20}
  - {name: greedy, type: greedy}
