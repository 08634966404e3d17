"""How the foes come, from the easiest squad to the hardest. A line is a squad, last row first.

d is a drone, which weaves; v a diver; g a gunner, which stops to fire; and o a rock.
"""

SQUAD_ROWS = 5
SQUADS = """
........... d...d...d.. .d.d.d.d... ..d...d.... ...d.d.....
..d..g..d.. ..d.....d.. ..d.....d.. ..d.....d.. ..d.....d..
........... v.v.v.v.... ........... ....d.d.d.d .....d.d.d.
.....g..... ....d.d.... ...d...d... ..d.d.d.d.. .d.......d.
.........d. .v.....d... o....d...o. ...d.....v. .d...o.....
..g.....g.. .....d..... ....d.d.... ...d.d.d... ..d.d.d.d..
........... v....g....v ..v.....v.. ....v.v.... ...o...o...
..v..v..v.. ........... o..o...o..o ........... .d.d.d.d.d.
.g...g...g. ........... ...v...v... d.d.....d.d .o...o...o.
v....d..... ..v...d...g ....v..d... ......v.... g.......v.v
........... d.d.d.d.d.d ........... ..g.....g.. o...o.o...o
g..g...g..g ........... .v...v...v. ........... ..d.d.d.d..
"""
