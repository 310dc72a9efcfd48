"""Sizes far above real use, past which input is refused."""

LINE_CHARACTERS = 20_000_000
"""One line, table cell or unit."""

UNPACKED_FLOOR = 200_000_000
UNPACKED_RATIO = 200
"""A compressed file may unpack to the floor, in bytes, or to this many times its own size if that is more."""

ARCHIVE_DEPTH = 5
"""Archives and compressed files inside one another."""

WORD_BYTES = 100_000
"""One word in a binary file of vectors."""

SHEET_CELLS = 30_000_000
"""The rectangle from a sheet's A1 to its last filled row and column."""
