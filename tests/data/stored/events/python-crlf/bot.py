"""Plays the leftmost open column, but forfeits when it is its turn at 9 discs."""


def agent(observation, configuration):
    return -1 if observation.step == 9 else observation.board.index(0)
