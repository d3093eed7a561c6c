# A knockout: the loser of a match is out. connect4.yaml explains the keys that all formats share.
name: knockout
format: knockout

# For each match.
games: 10

# A level match goes on, a pair of games at a time, for at most so many pairs. If it is still
# level, the higher seed goes through.
tiebreak_pairs: 5

# The order is the seeding. Six agents leave two byes, which go to the first two.
agents:
  - {name: depth-6, type: alphabeta, depth: 6}
  - {name: tree-1000, type: mcts, playouts: 1000}
  - {name: depth-4, type: alphabeta, depth: 4}
  - {name: tree-100, type: mcts, playouts: 100}
  - {name: depth-2, type: alphabeta, depth: 2}
  - {name: greedy, type: greedy}
