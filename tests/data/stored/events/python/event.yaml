games: 6
limits: {move_time: 60s}
agents:
  - {name: mine, type: kaggle, file: bot.py}
  - {name: dice, type: random}
