import copy
import pickle
import xml.etree.ElementTree

import numpy as np
import pyspiel
import pytest
from reference import LAYOUTS, Grid, random_games

import connectk
from connectk import Error, Game


def test_columns_count_from_0_and_text_from_1():
    game = Game("4453")
    assert (game.moves, game.to_move, game.result) == ([3, 3, 4, 2], 1, None)
    game.play(np.int8(0))
    assert (game.position, game.to_move) == ("44531", 2)
    twin = game.copy()
    game.undo()
    assert (game, twin) == (Game("3342", zero_based=True), Game("44531"))
    won = Game("1212121")
    assert (won.result, won.legal_moves()) == ("first", [])
    assert won.winning_cells() == [(0, 0), (0, 1), (0, 2), (0, 3)]


def test_a_game_reads_back_what_it_and_numpy_print():
    for game in random_games(20, 1):
        assert Game(str(game)) == Game(str(game.to_array())) == eval(repr(game)) == game
        picture = xml.etree.ElementTree.fromstring(game._repr_svg_())
        assert (
            sum(part.get("r") == "14" and part.get("fill") != "#ffffff" for part in picture)
            == game.ply
        )


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("width, height, k", [(7, 6, 4), (2, 3, 2), (3, 2, 3), (12, 10, 5)])
def test_layouts_both_ways_in_any_type_and_order(layout, width, height, k):
    for game in random_games(10, 2, width=width, height=height, k=k):
        grid = Grid(width, height, k)
        for column in game.moves:
            grid.drop(column)
        array = game.to_array(layout)
        assert array.dtype == np.int8
        assert np.array_equal(array, grid.array(layout))
        assert np.array_equal(game.to_array(layout, player=2), grid.array(layout, 2))
        strided = np.repeat(array, 2, axis=-1)[..., ::2]
        for given in (array.tolist(), array.astype(">f4"), np.asfortranarray(array), strided):
            assert Game.from_array(given, layout, k) == game


def test_the_layout_of_openspiel_is_its_own():
    for game in random_games(20, 3):
        state = pyspiel.load_game("connect_four").new_initial_state()
        for column in game.moves:
            state.apply_action(column)
        assert game.to_array("openspiel").ravel().tolist() == state.observation_tensor(0)


def test_a_game_pickles_with_its_moves():
    game = Game.from_array(Game("45", 9, 7, 5).to_array().ravel(), k=5, width=9, height=7)
    game.play(8)
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game), copy.copy(game)):
        assert (twin, twin.moves) == (game, [8])
        twin.undo()
    assert game.moves == [8]


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: Game("444444").play(3), "column 3 is full"),
        (lambda: Game().play(7), "from 0 to 6"),
        (lambda: Game().play(1.0), "whole number"),
        (lambda: Game("1212121").play(3), "ended"),
        (lambda: Game().undo(), "no move"),
        (lambda: Game("440"), "zero_based=True"),
        (lambda: Game(width=27), "width: .* 1 to 26"),
        (lambda: Game().to_array("plane"), "did you mean 'planes'"),
        (
            lambda: Game.from_array(np.zeros((6, 7)), "planes"),
            r"\(height, width, 2\), not \(6, 7\)",
        ),
        (lambda: Game.from_array(np.full((6, 7), 256)), "a cell is 0, 1 or 2"),
        (lambda: Game.from_array(np.full((6, 7), 0.5)), "a cell is 0, 1 or 2"),
        (lambda: Game.from_array(np.ones((6, 7, 2)), "planes"), "a cell is"),
        (lambda: Game.from_array(Game("4").to_array()[::-1]), "floats"),
        (lambda: Game.from_array(Game("4").to_array("signed"), "canonical"), "disc counts"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(Error, match=cause) as caught:
        call()
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), ValueError)


def test_counts():
    assert connectk.count_lines(7, 6, 4) == 69
    assert connectk.count_lines(10**9, 10**9, 4) == 4 * 10**18 - 18 * 10**9 + 18
    assert connectk.count_positions(4, 4, 4) == 161_029  # John Tromp's.
    wide = connectk.count_positions(24, 3, 4)
    assert wide == sum(ply.positions for ply in connectk.count_by_ply(24, 3, 4)) > 2**80
    assert connectk.count_by_ply(plies=7)[-1] == (7, 54_859, 728)
    with pytest.raises(Error, match="raise memory="):
        connectk.count_positions(memory="1M")
