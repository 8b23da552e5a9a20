"""Putting hands on a gun.

`anatomy` finds an arm's bones and `hand` measures them. `solid` is the gun as a hand feels it, `places` says
where a hand goes on it, and `grasp` closes the hand there. `stance` places the elbow and the shoulder.
Lengths are in metres, and the gun's space is [right, forward, up] from the eye behind its iron sights.
"""
