"""The shooter's crosshair and readouts. They keep to the upper half of the screen, clear of the gun."""

from typing import TYPE_CHECKING

from .hud import AMBER, CENTRE, DIM, MARGIN, PLATE, RED, RIGHT, WHITE, Hud, faded

if TYPE_CHECKING:
    from .shooter import Shooter

_CROSSHAIR, _OUTLINE = (0.35, 1.0, 0.55, 1.0), (0.0, 0.0, 0.0, 0.8)
_HIT_MARKER_TIME, _NOTICE_TIME = 0.22, 2.5
_WIDTH, _TOP = 390.0, Hud.HEIGHT - MARGIN - 50  # of the readout, which leaves room for the status above it
_BOTTOM = _TOP - 136


def draw(game: "Shooter", hud: Hud) -> None:
    _crosshair(game, hud)
    _progress(game, hud)
    _readout(game, hud)
    _hits(game, hud)
    if game.time - game.notice[0] < _NOTICE_TIME:
        hud.banner(game.notice[1], Hud.HEIGHT - 160)


def _crosshair(game: "Shooter", hud: Hud) -> None:
    x, y, radius = hud.width / 2, Hud.HEIGHT / 2, game.frame.crosshair
    if (opacity := 1 - 2 * game.frame.aiming) > 0 and game.frame.action not in ("sprint", "holster"):
        for colour, rim in ((faded(_OUTLINE, opacity), 1.5), (faded(_CROSSHAIR, opacity), 0.0)):
            hud.disc(x, y, 2.2 + rim, colour)
            for degrees in (0, 90, 180, 270):
                hud.spoke(x, y, degrees, (radius - rim, radius + 16 + rim), 3 + 2 * rim, colour)
    if game.gunfire.hits and (age := (game.time - game.gunfire.hits[-1].time) / _HIT_MARKER_TIME) < 1:
        hitbox = game.gunfire.hits[-1].impact.hitbox
        colour = faded(RED if hitbox and hitbox.multiplier > 1 else WHITE, 2 - 2 * age)
        for degrees in (45, 135, 225, 315):
            hud.spoke(x, y, degrees, (13 + 6 * age, 28 + 6 * age), 3.2, colour)


def _readout(game: "Shooter", hud: Hud) -> None:
    """The rounds, the playing clip and the score, at the top right."""
    frame, fire, player = game.frame, game.weapon.profile.fire, game.walker.player
    sight = next(sight for sight in game.weapon.geometry.sights if sight.name == game.sight)
    posture = [player.stance, f"{sight.name} {sight.magnification:g}×", *["breath held"] * player.hold_breath]
    clip = f"{frame.clip[:28]}  {frame.clip_time:.2f} s" if frame.clip else "no clip"
    if frame.action and frame.clip in (None, game.weapon.clips.roles.get("idle")):
        clip = f"{frame.action}: no clip, so a pose"
    left, right = hud.width - MARGIN - _WIDTH, hud.width - MARGIN - 16
    hud.box(left, _BOTTOM, _WIDTH, _TOP - _BOTTOM, PLATE)
    hud.box(right + 12, _BOTTOM, 4, _TOP - _BOTTOM, AMBER)
    rounds = "ENDLESS" if frame.ammo is None else f"{frame.ammo} / {frame.reserve}"
    hud.text(
        rounds, left + 16, _TOP - 38, 22 if frame.ammo is None else 32, RED if frame.ammo == 0 else WHITE
    )
    hud.text(f"{frame.fire_mode.upper()}  {fire.rpm:.0f} rpm", right, _TOP - 38, 22, WHITE, RIGHT)
    lines = (clip, "  ·  ".join(posture), f"{game.shots} shots  ·  {game.gunfire.damage:.0f} damage")
    for row, text in enumerate(lines):
        hud.text(text, right, _TOP - 68 - 26 * row, 19, DIM, RIGHT)


def _progress(game: "Shooter", hud: Hud) -> None:
    if game.frame.action.startswith("reload"):
        text, share = "RELOADING", game.frame.action_progress
    elif game.frame.fire_state in ("waiting", "bolt"):
        text, share = (
            "BOLT" if game.frame.fire_state == "bolt" else "LET GO TO WORK THE BOLT",
            game.frame.bolt_progress,
        )
    else:
        return
    x, y = hud.width / 2, Hud.HEIGHT - MARGIN - 42
    hud.box(x - 80, y, 160, 6, PLATE)
    hud.box(x - 80, y, 160 * share, 6, AMBER)
    hud.text(text, x, y + 14, 17, WHITE, CENTRE)


def _hits(game: "Shooter", hud: Hud) -> None:
    recent = [hit for hit in game.gunfire.hits if game.time - hit.time < 3][-4:]
    for row, (time, impact, _, _) in enumerate(reversed(recent)):
        if impact.hitbox:
            part = f"{impact.hitbox.name} ×{impact.hitbox.multiplier:g}"
            text = f"{impact.name}  ·  {part}  ·  {impact.damage:.0f}" + "  (assisted)" * impact.assisted
            colour = faded(AMBER if impact.hitbox.multiplier > 1 else WHITE, 3 - game.time + time)
            hud.text(text, hud.width - MARGIN, _BOTTOM - 26 * (row + 1), 19, colour, RIGHT)
