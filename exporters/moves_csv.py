"""moves.csv: a row for each move of a moveset, to edit in a spreadsheet and apply."""

from ..core.control.move_table import table
from ..core.control.moveset import Moveset
from .spreadsheet import csv_bytes


def moves_csv(moveset: Moveset) -> bytes:
    return csv_bytes(*table(moveset))
