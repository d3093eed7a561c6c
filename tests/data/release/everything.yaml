# Every option of every type of agent, and every limit.
board: 5x4
games: 2
openings: {plies: 2}
limits: {move_time: 60s, margin: 1s, load_time: 60s}
agents:
  - {type: random}
  - {type: greedy, limits: {clock: 600s, increment: 100ms}}
  - {type: casual, depth: 2, overlook: 0.5, noise: 10, insight: 0.1}
  - {type: alphabeta, depth: 2, nodes: 100, time: 10s, finish: false}
  - {type: mcts, playouts: 10, time: 10s, exploration: 1.5, memory: 1M}
  - {type: perfect, time: 10s, memory: 1M, threads: 1, book: all.book, use_book: true}
  - type: ugi
    command: [bash, -c, 'echo option name Hash type spin min 1 max 64; exec configs/bots/middle.sh']
    options: [Hash=8]
    notation: letters
    any_board: true
    depth: 1
    nodes: 10
    random: false
  - {type: kaggle, file: configs/bots/lookahead.py, entry: agent, python: python3, random: true}
