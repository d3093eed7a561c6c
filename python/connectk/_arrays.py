"""Whatever numpy can read, as the few kinds of array that the library takes."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._core import NO_SCORE, Error

Boards: TypeAlias = NDArray[np.int8]
MaskedScores: TypeAlias = "np.ma.MaskedArray[Any, np.dtype[np.int16]]"

_NO_CELL = 127


def numbers(values: object, what: str) -> NDArray[Any]:
    """An array of booleans, integers or floats."""
    if hasattr(values, "detach") and hasattr(values, "cpu"):  # A tensor of PyTorch.
        values = values.cpu().detach()
    try:
        array = np.asarray(values)
    except (TypeError, ValueError, OverflowError) as error:
        raise Error(f"{what}: this is no array: {error}") from None
    if array.dtype.kind not in "biuf":
        raise Error(f"{what}: expected an array of numbers, not of {array.dtype}")
    return array


def cells(values: object, what: str) -> Boards:
    """A copy in int8, in which a value that is no small integer is one that no layout has."""
    array = numbers(values, what)
    with np.errstate(invalid="ignore"):
        small = array.astype(np.int8, order="C")
    if array.dtype != np.int8:
        small[small != array] = _NO_CELL
    return small


def columns(values: object, what: str) -> NDArray[np.int64]:
    array = numbers(values, what)
    if array.dtype.kind == "f":
        wrong = np.flatnonzero(array != np.round(array))
        if wrong.size > 0:
            raise Error(f"{what}: row {wrong[0]}: {array.flat[wrong[0]]} is no whole number")
        array = array.clip(-1, 1000)
    return np.asarray(array, dtype=np.int64, order="C")


def masked(scores: NDArray[np.int16]) -> MaskedScores:
    return np.ma.MaskedArray(scores, mask=scores == NO_SCORE, fill_value=NO_SCORE)


def nullable(scores: MaskedScores) -> Any:
    """A column for pandas."""
    import pandas

    return pandas.arrays.IntegerArray(np.array(scores.data), np.array(np.ma.getmaskarray(scores)))
