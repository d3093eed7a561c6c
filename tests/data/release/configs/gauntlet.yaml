# A gauntlet: the first agents meet each of the others, who do not meet one another.
# connect4.yaml explains the keys that all formats share.
name: gauntlet
format: gauntlet

# So many of the first agents are on trial. The default is 1.
challengers: 1

games: 40

agents:
  - {name: newcomer, type: mcts, playouts: 500}
  - {name: greedy, type: greedy}
  - {name: depth-2, type: alphabeta, depth: 2}
  - {name: depth-4, type: alphabeta, depth: 4}
  # An agent may have limits of its own: here, a clock for the whole game.
  - {name: hurried, type: alphabeta, limits: {clock: 20ms, increment: 1ms}}
