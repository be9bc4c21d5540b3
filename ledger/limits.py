"""A bound on everything, each set well above real use. docs/limits.md lists them."""

LINE = 20_000  # characters in one command
WORDS = 2_000  # words in one command, and items in one list
PROSE = 10_000  # characters in a note, proposal or alternative
TEXT = 200  # characters in a name or any other stored word
NUMBER = 1_000_000_000  # the size of any typed or stored number
DICE = 1_000  # dice in one roll, explosions included
SIDES = 1_000_000
THINGS = 2_000  # things of one kind with one owner
COPIES = 100  # things added or bought at once
UNDO = 1_000  # steps in one undo or redo
REACH = 500  # entries searched for the roll that a follow-up means
SCRIPT_BYTES = 64 * 2**20
TABLE_BYTES = 2**20  # a roster or a homebrew pack
ENTRY_BYTES = 64 * 2**20  # one stored entry, and so one line of an export
WORKBOOK_BYTES = 32 * 2**20  # a roster's .xlsx or .ods, unpacked
PARTY = 500  # characters in a roster
COLUMNS = 1_000  # in a roster, and so also rows in one that has its characters in columns
CELLS = 1_000_000  # in the rectangle that a workbook's sheet fills
COUNTERS = 2_000  # tracks and pools in one homebrew pack
PROBLEMS = 200  # faults found in a homebrew pack before the search stops
NESTING = 16  # brackets open at once in a homebrew pack
QUERY_SECONDS = 10
QUERY_ROWS = 100_000
QUERY_COLUMNS = 100
QUERY_VALUE_BYTES = 2**20
QUERY_BYTES = 32 * 2**20  # a query's whole answer
