# Connect Four: alpha-beta against Monte Carlo tree search, with equal time to think.
# Only `agents` is required.

# Results go to results/NAME. The default is this file's name.
name: connect4

# Columns x rows, also written {width: 7, height: 6}, and the discs in a row that win.
board: 7x6
k: 4

# Everyone meets everyone. gauntlet.yaml, swiss.yaml, knockout.yaml and sprt.yaml show the others.
format: round-robin

# For each pairing. The number is even, because every opening is played from both sides.
# Raise it and run again to extend a finished event.
games: 100

# Picks the openings and the agents' random choices.
seed: 1

# Games start after so many random moves, and no position or mirror image comes twice.
# With 0, every game starts from the empty board. {file: mine.txt} reads them from a file, and
# {plies: 12, only: drawn} keeps those that the solver proves drawn.
openings: {plies: 4}

# For every agent. A clock makes games depend on the machine; for games that anyone can repeat,
# leave this out and give each agent a depth or a number of playouts.
# {clock: 10s, increment: 100ms} limits the whole game instead. External bots also have a `margin`
# and a `load_time`. An agent's entry may have `limits` of its own.
limits: {move_time: 10ms}

# A name, a type, and that type's options, which `connectk agents` lists.
agents:
  - {name: greedy, type: greedy}
  - {name: depth-4, type: alphabeta, depth: 4}
  - {name: alphabeta, type: alphabeta}
  - {name: mcts, type: mcts}
