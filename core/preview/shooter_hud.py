"""The shooter's crosshair and readouts."""

from typing import TYPE_CHECKING

from .hud import AMBER, CENTRE, DIM, MARGIN, PLATE, RED, RIGHT, WHITE, Hud, faded

if TYPE_CHECKING:
    from .shooter import Shooter

_CROSSHAIR, _OUTLINE = (0.35, 1.0, 0.55, 1.0), (0.0, 0.0, 0.0, 0.8)
_HIT_MARKER_TIME = 0.22


def draw(game: "Shooter", hud: Hud) -> None:
    _crosshair(game, hud)
    _progress(game, hud)
    _readout(game, hud)


def _crosshair(game: "Shooter", hud: Hud) -> None:
    x, y, radius = hud.width / 2, Hud.HEIGHT / 2, game.frame.crosshair
    if (opacity := 1 - 2 * game.frame.aiming) > 0:
        for colour, rim in ((faded(_OUTLINE, opacity), 1.5), (faded(_CROSSHAIR, opacity), 0.0)):
            hud.disc(x, y, 2.2 + rim, colour)
            for degrees in (0, 90, 180, 270):
                hud.spoke(x, y, degrees, (radius - rim, radius + 16 + rim), 3 + 2 * rim, colour)
    if game.gunfire.hits and (age := (game.time - game.gunfire.hits[-1].time) / _HIT_MARKER_TIME) < 1:
        hitbox = game.gunfire.hits[-1].impact.hitbox
        colour = faded(RED if hitbox and hitbox.multiplier > 1 else WHITE, 2 - 2 * age)
        for degrees in (45, 135, 225, 315):
            hud.spoke(x, y, degrees, (13 + 6 * age, 28 + 6 * age), 3.2, colour)


def _progress(game: "Shooter", hud: Hud) -> None:
    if (since := game.hands.reload_time(game.time)) is not None:
        text, share = "RELOADING", since / game.hands.length(game.hands.reload)
    elif game.frame.fire_state in ("waiting", "bolt"):
        text, share = (
            "BOLT" if game.frame.fire_state == "bolt" else "LET GO TO WORK THE BOLT",
            game.frame.bolt_progress,
        )
    else:
        return
    x, y = hud.width / 2, Hud.HEIGHT / 2 - 150
    hud.box(x - 80, y, 160, 6, PLATE)
    hud.box(x - 80, y, 160 * share, 6, AMBER)
    hud.text(text, x, y + 14, 17, WHITE, CENTRE)


def _readout(game: "Shooter", hud: Hud) -> None:
    fire, player, x = game.solver.profile.fire, game.walker.player, hud.width - MARGIN - 16
    sight = next(sight for sight in game.solver.geometry.sights if sight.name == game.sight)
    posture = [player.stance, f"{sight.name} {sight.magnification:g}×", *["breath held"] * player.hold_breath]
    hud.box(x - 314, MARGIN, 330, 112, PLATE)
    hud.box(x + 12, MARGIN, 4, 112, AMBER)
    hud.text(f"{fire.mode.upper()}  {fire.rpm:.0f} rpm", x, MARGIN + 74, 28, WHITE, RIGHT)
    hud.text("  ·  ".join(posture), x, MARGIN + 44, 19, DIM, RIGHT)
    hud.text(f"{game.shots} shots  ·  {game.gunfire.damage:.0f} damage", x, MARGIN + 16, 19, DIM, RIGHT)
    recent = [hit for hit in game.gunfire.hits if game.time - hit.time < 3][-4:]
    for row, (time, impact, _, _) in enumerate(reversed(recent)):
        if impact.hitbox:
            part = f"{impact.hitbox.name} ×{impact.hitbox.multiplier:g}"
            text = f"{impact.name}  ·  {part}  ·  {impact.damage:.0f}"
            colour = faded(AMBER if impact.hitbox.multiplier > 1 else WHITE, 3 - game.time + time)
            hud.text(
                text + "  (assisted)" * impact.assisted, x + 16, MARGIN + 128 + 26 * row, 19, colour, RIGHT
            )
