"""The numbers that the layers add up, before they are turned into poses."""

from dataclasses import dataclass, fields


@dataclass(slots=True)
class Motion:
    """The sum of the layers' offsets, in the view camera's space, in metres and degrees."""

    # The gun, turning about its pivot.
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    # The gun, turning about the camera.
    orbit_yaw: float = 0.0
    orbit_pitch: float = 0.0
    # The gun, in ways that leave the aim point on its pixel.
    lean: float = 0.0
    kick: float = 0.0
    tilt: float = 0.0
    # The gun's place: how far it is lowered to the hip, and the offset that this has reached.
    lowered: float = 0.0
    hip_x: float = 0.0
    hip_y: float = 0.0
    hip_z: float = 0.0
    hip_yaw: float = 0.0
    hip_pitch: float = 0.0
    hip_roll: float = 0.0
    centring: float = 0.0

    camera_x: float = 0.0
    camera_y: float = 0.0
    camera_z: float = 0.0
    camera_yaw: float = 0.0
    camera_pitch: float = 0.0
    camera_roll: float = 0.0
    fov: float = 0.0
    gun_fov: float = 0.0
    crosshair: float = 0.0

    def add(self, other: "Motion", times: float) -> None:
        for name in _CHANNELS:
            setattr(self, name, getattr(self, name) + getattr(other, name) * times)


_CHANNELS = tuple(field.name for field in fields(Motion))
