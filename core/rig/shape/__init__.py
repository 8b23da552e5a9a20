"""Reading a gun from its triangles.

Coordinates are the gun's own: X right, Y along the barrel, Z up. Lengths are metres on a gun of a likely
real size, to which `guess.py` scales any model first, because a hand is the measure of a gun.
"""
