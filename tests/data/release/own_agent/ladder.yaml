# The type "threats" is the one that main.cpp adds.
name: own-agent
board: 9x6
k: 5
games: 100
agents:
  - {name: mine, type: threats}
  - {name: greedy, type: greedy}
  - {name: dice, type: random}
