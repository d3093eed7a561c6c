# The computer's levels in `connectk play`, from the weakest up. Each should score between 60% and
# 90% against the one before it. A test keeps this list the same as the one in agents/levels.cpp.
name: levels
games: 100

# From the empty board, as in the game. Every level plays by chance, so the games differ.
openings: {plies: 0}
limits: {move_time: 800ms}

agents:
  - {name: Random, type: random}
  - {name: Beginner, type: casual, depth: 1, overlook: 0.9, noise: 1000}
  - {name: Learner, type: casual, depth: 1, overlook: 0.6, noise: 150}
  - {name: Casual, type: casual, depth: 2, overlook: 0.4, noise: 70}
  - {name: Careful, type: casual, depth: 3, overlook: 0.25, noise: 40}
  - {name: Strong, type: casual, depth: 6, overlook: 0.07, noise: 20}
  - {name: Expert, type: casual, depth: 7, overlook: 0, noise: 15, insight: 0.4}
  - {name: Master, type: casual, depth: 7, overlook: 0, noise: 15, insight: 0.8}
  - {name: Champion, type: perfect, stubborn: true}
