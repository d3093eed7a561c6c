# Is the first agent stronger than the second? The match stops as soon as a sequential test knows.
# connect4.yaml explains the keys that all formats share.
name: sprt

sprt:
  # The two leads to choose between. The closer they are, the more games it takes.
  elo0: 0
  elo1: 20
  # What they are measured in: normalized or logistic Elo.
  model: normalized
  # The risks of a wrong "elo1" and of a wrong "elo0".
  alpha: 0.05
  beta: 0.05

# The most that will be played. Raise it and run again if the test is still undecided.
games: 20000

# A long match needs many openings, since a replayed game adds nothing.
openings: {plies: 8}

agents:
  - {name: new, type: alphabeta, depth: 4}
  - {name: old, type: alphabeta, depth: 3}
