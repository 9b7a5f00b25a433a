"""An unbounded square grid. `y` grows southward, as it does on a screen."""

Cell = tuple[int, int]

NORTH, EAST, SOUTH, WEST = SIDES = range(4)
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def beside(cell: Cell, side: int) -> Cell:
    step_x, step_y = STEPS[side]
    return cell[0] + step_x, cell[1] + step_y


def opposite(side: int) -> int:
    return (side + 2) % 4
