# A Swiss event: each round pairs agents with like scores, so many agents need few games.
# connect4.yaml explains the keys that all formats share.
name: swiss
format: swiss

# The default is as many as a knockout would have. Raise it and run again to add rounds.
rounds: 4

# For each match. Its winner gets 1 point, and so does the agent that an odd number leaves out.
games: 10

# The order is the seeding, which pairs the first round and is the last tie-break.
agents:
  - {name: depth-6, type: alphabeta, depth: 6}
  - {name: tree-1000, type: mcts, playouts: 1000}
  - {name: depth-4, type: alphabeta, depth: 4}
  - {name: tree-100, type: mcts, playouts: 100}
  - {name: depth-2, type: alphabeta, depth: 2}
  - {name: greedy, type: greedy}
  - {name: dice, type: random}
