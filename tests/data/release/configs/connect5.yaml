# Five in a row on a wider board. No agent has a clock, so the games are the same on any machine.
name: connect5
board: {width: 10, height: 7}
k: 5
games: 30
openings: {plies: 6}

agents:
  - {name: greedy, type: greedy}
  - {name: depth-2, type: alphabeta, depth: 2}
  - {name: depth-4, type: alphabeta, depth: 4}
  # An anchor (&) names an entry, and << copies the keys that the next entry leaves out.
  - &tree {name: tree, type: mcts, playouts: 500}
  - {<<: *tree, name: curious-tree, exploration: 4}
