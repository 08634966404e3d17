"""Where things are in the files that hold a spare copy of the save."""

from bytecade._marks import IN_PLAY, belongs_to

belongs_to("core", kept=IN_PLAY)

FOLDER = "/bytecade_spare"
FILE = "/bytecade_spare/%d.bin"
FILES = 3
FILE_BYTES = 16384
# The drive is erased 4 KB at a time, wherever those fall in a file. So the first 4 KB are never
# written, nor the last 3.5.
FLAG_AT = 4096
COPY_AT = 4608
# The flag, while a journal is being erased.
ARMED = b"ARMD"
# In nvm, after the save: word that the next start is to run the owner's program, and that it has.
# The second can be made from the first with no erase.
WORD_AT = 4094
WORD_LEFT = b"\xffP"
WORD_TAKEN = b"P"
