"""The screenshot of a wall that lies behind the pattern editor's points."""

from typing import Any

from bpy.props import EnumProperty, FloatProperty, FloatVectorProperty, PointerProperty
from bpy.types import Image, PropertyGroup, Scene

from ...core.tuning.wall_picture import WallPicture


class GunfeelWall(PropertyGroup):
    image: PointerProperty(
        type=Image,
        name="Screenshot",
        description="An uncropped screenshot of a burst on a wall, taken from where it was fired",
    )
    fov: FloatProperty(
        name="Field of View (°)",
        description="The game's field of view when the screenshot was taken, with any zoom of the sights",
        default=60,
        min=1,
        max=170,
        step=100,
        options=set(),
    )
    fov_axis: EnumProperty(
        name="Measured",
        description="Which way the field of view is measured",
        items=(
            ("VERTICAL", "Vertical", "From the picture's bottom to its top"),
            ("HORIZONTAL", "Horizontal", "From the picture's left to its right"),
        ),
        options=set(),
    )
    first_shot: FloatVectorProperty(
        name="First Shot",
        description="Where the first shot is, as shares of the picture from its left and its bottom. "
        "In the editor, point at the hole and press F",
        size=2,
        default=(0.5, 0.5),
        min=0,
        max=1,
        step=0.1,
        precision=4,
        subtype="XYZ",
        options=set(),
    )

    def picture(self) -> WallPicture | None:
        """How the screenshot maps to angles, unless there is none or its file cannot be read."""
        width, height = self.image.size if self.image else (0, 0)
        if not height:
            return None
        x, y = self.first_shot
        return WallPicture(width / height, self.fov, self.fov_axis == "HORIZONTAL", (x, y))


def wall_of(scene: Any) -> GunfeelWall:
    return scene.gunfeel_wall


POINTERS = {(Scene, "gunfeel_wall"): GunfeelWall}
