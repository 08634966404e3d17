"""How a rule set's KICKS are laid out, and the steps in them. The build writes these in place.

For each turn that a piece can be in there are three rows: to turn one, two and three quarters
clockwise from there. The I's rows follow the other pieces'. A row has the steps to try, in order.
"""

WAYS_TO_TURN = 3
I_ROWS = 4 * WAYS_TO_TURN
KICK_ROWS = 2 * I_ROWS

# A step is one byte, `(y + REACH) * SPAN + x + REACH`, with y upward.
REACH = 2
SPAN = 2 * REACH + 1
STAY = REACH * SPAN + REACH

# Each letter is one cell left, right, up or down.
L = STAY - 1
R = STAY + 1
U = STAY + SPAN
D = STAY - SPAN
LL = L - 1
RR = R + 1
UU = U + SPAN
DD = D - SPAN
LU = U - 1
RU = U + 1
LD = D - 1
RD = D + 1
LUU = UU - 1
RUU = UU + 1
LDD = DD - 1
RDD = DD + 1
LLU = U - 2
RRU = U + 2
LLD = D - 2
RRD = D + 2
