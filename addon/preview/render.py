"""Draws a picture with the GPU. It decides nothing about the game."""

# Blender's stubs lack the constructors of the gpu types.
# mypy: disable-error-code="call-arg"

import math
from weakref import WeakKeyDictionary

import blf
import bpy
import gpu
import numpy as np
from gpu.types import Buffer, GPUBatch, GPUFrameBuffer, GPUTexture, GPUUniformBuf
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix

from ...core.maths.transforms import Array, translation
from ...core.preview.hud import Hud
from ...core.preview.picture import Drawable, Mesh, Picture
from ...core.preview.scenery import FLOOR, fixed, floor
from ...core.preview.solids import block, faceted
from . import shaders

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], "f4")
_STRIP = np.array([(0.0, 0.0), (1, 0), (0, 1), (1, 1)])
_WORLD_DEPTHS, _HELD_DEPTHS = (0.08, 4000.0), (0.004, 20.0)
_LOOK_DOWN_Z = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


class Renderer:
    """Draws the preview's pictures. It needs a GPU context, such as a draw handler has."""

    def __init__(self) -> None:
        self._surface, self._sprite = shaders.surface_shader(), shaders.sprite_shader()
        self._batches: WeakKeyDictionary[Mesh, list[GPUBatch]] = WeakKeyDictionary()
        self._white = GPUTexture((1, 1), format="RGBA32F", data=Buffer("FLOAT", 4, [1.0] * 4))
        self._floor = fixed(Mesh([floor()]))
        underside = faceted(FLOOR, [[(-50, -50, -50), (50, -50, -50), (50, 50, -50), (-50, 50, -50)]])
        self._sky = Mesh([block(FLOOR, (0, 0, -50), (100, 100, 100)), underside])
        self._size = (0, 0)

    def blank(self, width: int, height: int) -> None:
        """Hides the scene where it would show between the sidebar's panels."""
        shader = gpu.shader.from_builtin("UNIFORM_COLOR")
        shader.bind()
        shader.uniform_float("color", (0.11, 0.11, 0.11, 1.0))
        batch_for_shader(shader, "TRI_STRIP", {"pos": (_STRIP * (width, height)).tolist()}).draw(shader)

    def draw(self, picture: Picture, box: tuple[int, int, int, int], samples: int = 1) -> None:
        """Draws into a box of pixels (left, bottom, width, height), with `samples` along a pixel's side."""
        left, bottom, width, height = box
        samples = max(min(samples, gpu.capabilities.max_texture_size_get() // max(width, height)), 1)
        size = (width * samples, height * samples)
        if size != self._size:
            # Not a GPUOffScreen, since making one unbinds the buffer that is being drawn to.
            self._colour, self._depth = (GPUTexture(size, format=f) for f in ("RGBA8", "DEPTH_COMPONENT32F"))
            self._canvas, self._size = GPUFrameBuffer(color_slots=self._colour, depth_slot=self._depth), size
        try:
            with self._canvas.bind():
                self._draw_world(picture, width / height)
                to_screen = np.diag([2 / picture.hud.width, 2 / Hud.HEIGHT, 0, 1])
                self._draw_sprites(picture.hud.array(), translation((-1, -1, 0)) @ to_screen)
            gpu.state.blend_set("NONE")
            _show(self._colour, box)
            _draw_texts(picture.hud, left, bottom, height / Hud.HEIGHT)
        finally:
            _set_depth("NONE", False)
            gpu.state.blend_set("NONE")

    def _draw_world(self, picture: Picture, aspect: float) -> None:
        by_kind = {
            kind: [m for m in picture.drawables if m.kind == kind]
            for kind in ("scenery", "actor", "held", "ghost")
        }
        gpu.state.blend_set("ALPHA_PREMULT")
        _clear_depth()
        projection = self._look(picture, picture.fov, aspect, _WORLD_DEPTHS)
        # Nothing is under the floor, so it and the shadows on it need no depth, and cannot flicker.
        _set_depth("NONE", False)
        self._draw_model(Drawable(self._sky, translation(picture.camera[:3, 3])[None]), shaders.SKY)
        if picture.has_floor:
            self._draw_model(self._floor)
            for model in by_kind["actor"]:
                self._draw_model(model, shaders.SHADOW)
        for model in (*by_kind["scenery"], *by_kind["actor"], *by_kind["ghost"]):
            self._draw_solid(model)
        _set_depth("LESS_EQUAL", False)
        self._draw_sprites(picture.sprites.array(), projection)
        if by_kind["held"]:
            _clear_depth()
            self._look(picture, picture.gun_fov or picture.fov, aspect, _HELD_DEPTHS)
            for model in by_kind["held"]:
                self._draw_solid(model)
        _set_depth("NONE", False)

    def _look(self, picture: Picture, fov: float, aspect: float, depths: tuple[float, float]) -> Array:
        (near, far), focus = depths, 1 / math.tan(math.radians(fov) / 2)
        lens = np.diag([focus / aspect, focus, (far + near) / (near - far), 0])
        lens[2, 3], lens[3, 2] = 2 * far * near / (near - far), -1
        projection = lens @ _LOOK_DOWN_Z @ np.linalg.inv(picture.camera)
        values = np.concatenate([projection.T.ravel(), picture.camera[:, 3], picture.flash])
        self._view = GPUUniformBuf(values.astype("f4").tobytes())
        return projection

    def _draw_solid(self, model: Drawable) -> None:
        _set_depth("LESS_EQUAL", True)
        self._draw_model(model)

    def _draw_model(self, model: Drawable, kind: int | None = None) -> None:
        shader, columns = self._surface, np.ascontiguousarray(model.matrices.transpose(0, 2, 1), "f4").ravel()
        matrices = GPUTexture(
            (4, len(model.matrices)), format="RGBA32F", data=Buffer("FLOAT", len(columns), columns)
        )
        batches = self._batches_of(model.mesh)
        shader.bind()
        shader.uniform_block("view", self._view)
        shader.uniform_sampler("matrices", matrices)
        shader.uniform_float("tint", model.tint if kind is None else (0, 0, 0, 0))
        for part, batch in zip(model.mesh.parts, batches, strict=True):
            material = FLOOR if kind == shaders.SHADOW else part.material
            drawn_as = kind or (shaders.GRID if material.grid else shaders.PLAIN)
            if material.alpha < 1:
                gpu.state.depth_mask_set(False)
            shader.uniform_sampler("image", self._texture(material.image))
            shader.uniform_sampler("emission_image", self._texture(material.emission_image))
            shader.uniform_float("emission", (*material.emission, 0))
            shader.uniform_float("colour", (*material.colour, material.alpha))
            shader.uniform_float("finish", (material.roughness, material.metallic, 0, drawn_as))
            batch.draw(shader)

    def _batches_of(self, mesh: Mesh) -> list[GPUBatch]:
        if mesh not in self._batches:
            names = ("position", "normal", "uv", "joints", "weights", "shade")
            contents = ([np.ascontiguousarray(column, "f4") for column in part[1:]] for part in mesh.parts)
            self._batches[mesh] = [
                batch_for_shader(self._surface, "TRIS", dict(zip(names, content, strict=True)))
                for content in contents
            ]
        return self._batches[mesh]

    def _texture(self, name: str) -> GPUTexture:
        image = bpy.data.images.get(name) if name else None
        return gpu.texture.from_image(image) if image else self._white

    def _draw_sprites(self, rows: Array, projection: Array) -> None:
        if not len(rows):
            return
        content = {
            "position": np.ascontiguousarray(rows[:, :12]).reshape(-1, 3),
            "colour": rows[:, 12:16].repeat(4, axis=0),
            "form": np.hstack([np.tile(_CORNERS, (len(rows), 1)), rows[:, 16:].repeat(4, axis=0)]),
        }
        triangles = (4 * np.arange(len(rows))[:, None] + (0, 1, 2, 0, 2, 3)).reshape(-1, 3).astype("i4")
        self._sprite.bind()
        self._sprite.uniform_float("projection", Matrix(projection.tolist()))
        batch_for_shader(self._sprite, "TRIS", content, indices=triangles).draw(self._sprite)


def _set_depth(test: str, writes: bool) -> None:
    gpu.state.depth_test_set(test)
    gpu.state.depth_mask_set(writes)


def _clear_depth() -> None:
    gpu.state.depth_mask_set(True)
    gpu.state.active_framebuffer_get().clear(depth=1.0)  # type: ignore[attr-defined]  # not in the stubs


def _show(texture: GPUTexture, box: tuple[int, int, int, int]) -> None:
    shader = gpu.shader.from_builtin("IMAGE")
    content = {"pos": (_STRIP * box[2:] + box[:2]).tolist(), "texCoord": _STRIP.tolist()}
    shader.bind()
    shader.uniform_sampler("image", texture)
    batch_for_shader(shader, "TRI_STRIP", content).draw(shader)


def _draw_texts(hud: Hud, left: int, bottom: int, scale: float) -> None:
    for text, x, y, size, colour, align in hud.texts:
        blf.size(0, size * scale)
        x = left + x * scale - (align and align * blf.dimensions(0, text)[0])
        passes = [(1, (0.0, 0.0, 0.0, 0.6 * colour[3]))] * (sum(colour[:3]) > 1) + [(0, colour)]
        for drop, ink in passes:
            blf.color(0, *ink)
            blf.position(0, round(x) + drop, round(bottom + y * scale) - drop, 0)
            blf.draw(0, text)
