"""A board in Kaggle's layout, for people. Columns count from 0, as `Game.play` takes them."""

_CELL = 36
_COLOURS = ("#ffffff", "#dc2626", "#facc15")


def text(board: list[list[int]]) -> str:
    size = len(str(len(board[0]) - 1))
    lines = [[".XO"[mark] for mark in row] for row in board] + [
        list(map(str, range(len(board[0]))))
    ]
    return "\n".join(" ".join(cell.rjust(size) for cell in line) for line in lines)


def svg(board: list[list[int]], winning_cells: list[tuple[int, int]]) -> str:
    width, height = _CELL * len(board[0]), _CELL * len(board)
    parts = [f'<rect width="{width}" height="{height}" rx="6" fill="#1d4ed8"/>']
    for column in range(len(board[0])):
        x = _CELL * column + _CELL // 2
        for row, marks in enumerate(reversed(board)):
            y = height - _CELL * row - _CELL // 2
            parts.append(f'<circle cx="{x}" cy="{y}" r="14" fill="{_COLOURS[marks[column]]}"/>')
            if (column, row) in winning_cells:
                parts.append(f'<circle cx="{x}" cy="{y}" r="5" fill="#111827"/>')
        parts.append(f'<text x="{x}" y="{height + 15}" fill="#808080">{column}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height + 20}" '
        f'font-family="sans-serif" font-size="13" text-anchor="middle">{"".join(parts)}</svg>'
    )
