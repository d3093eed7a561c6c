# A first tournament, over in seconds: connectk tournament configs/demo.yaml
# connect4.yaml explains the keys.
name: demo
games: 60
agents:
  - {name: dice, type: random}
  - {name: greedy, type: greedy}
  - {name: shallow, type: alphabeta, depth: 2}
  - {name: deep, type: alphabeta, depth: 7}
  - {name: tree, type: mcts, playouts: 1000}
