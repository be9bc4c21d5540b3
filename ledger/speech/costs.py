"""How far a reading strays from the plainest way of saying it. The cheapest wins, unless another comes close."""

CLOSE = 2  # readings that differ by less are a question
WITHIN_REACH = 5  # a reading that the rules refuse gives way only to one that costs less than this much more

SLIGHT = 1  # another word for it, or another order
PART_OF_A_NAME = 2
UNSAID = 2  # something that follows from the rest: the move from its feat, a total from a lone number
UNLIKELY = 4  # somebody else's move, or a word with no key that rarely comes so
SLIP = 4  # a slip of the finger
START_OF_A_WORD = 6  # or its initials; close to scenery, so that "the bar" beside a Baron is a question
SCENERY = 7

# Only to find out what went wrong.
MISSING = 12
STRAY = 20
