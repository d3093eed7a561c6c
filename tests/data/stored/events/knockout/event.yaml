board: 5x4
format: knockout
tiebreak_pairs: 2
games: 2
agents:
  - {name: deep, type: alphabeta, depth: 3}
  - {name: tree, type: mcts, playouts: 20}
  - {name: greedy, type: greedy}
  - {name: dice, type: random}
  - {name: human, type: casual, depth: 1}
