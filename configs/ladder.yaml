# A ladder: run it again after adding or editing a bot, and only the new games are played. An edited
# bot is a new version, and the earlier one keeps its row as NAME@1.
name: ladder
format: ladder
games: 20

# The ratings are against this agent, so they keep their meaning as the ladder grows.
anchor: learner

agents:
  - {each: bots/*.py}
  - {name: learner, type: level, level: learner}
  - {name: careful, type: level, level: careful}
