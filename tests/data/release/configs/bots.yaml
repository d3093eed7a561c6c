# Bots of your own: connectk tournament configs/bots.yaml
# docs/bots.md shows how to write one. Paths start from this file's folder.
name: bots
games: 40
limits: {move_time: 1s}
agents:
  - {name: lookahead, type: kaggle, file: bots/lookahead.py}
  - {name: middle, type: ugi, command: [bots/middle.sh]}
  - {name: dice, type: random}
  - {name: shallow, type: alphabeta, depth: 2}
