"""The sizes past which input is refused. The limit on dice is in `rules.dice`."""

NAME = 120
LINE = 2_000
NOTE = 100_000
PORTRAIT_BYTES = 10 * 1024 * 1024
PORTRAIT_PIXELS = 40_000_000
SEATS = 50
CHARACTERS = 1_000
STREAMS_PER_SEAT = 20
ROW_ID = 2**62  # within what a database can be asked for
