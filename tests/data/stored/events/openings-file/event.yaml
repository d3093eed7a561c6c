games: 6
openings: {file: openings.txt}
agents:
  - {name: tree, type: mcts, playouts: 20}
  - {name: greedy, type: greedy}
