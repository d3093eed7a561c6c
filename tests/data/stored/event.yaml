# Keys of every kind, in a config of version 0.1.
name: stored
board: {width: 5, height: 4}
k: 4
format: round-robin
games: 2
seed: 7
openings: {plies: 2}
limits: {margin: 50ms, load_time: 10s}
agents:
  - {name: Zoë, type: random}
  - &searcher {name: near, type: alphabeta, depth: 1}
  - {<<: *searcher, name: far, depth: 4}
