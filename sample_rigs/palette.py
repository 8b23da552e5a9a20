"""The samples' materials."""

from dataclasses import dataclass

import bpy


@dataclass(frozen=True)
class Paint:
    name: str
    colour: tuple[float, float, float]  # linear RGB
    roughness: float = 0.6
    metallic: float = 0.0
    glow: float = 0.0

    def material(self) -> bpy.types.Material:
        """The open file's material for this paint, made on first use."""
        if self.name in bpy.data.materials:
            return bpy.data.materials[self.name]
        material = bpy.data.materials.new(self.name)
        if bpy.app.version < (5, 0):
            material.use_nodes = True
        shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
        rgba = (*self.colour, 1.0)
        shader.inputs["Base Color"].default_value = material.diffuse_color = rgba
        shader.inputs["Roughness"].default_value = material.roughness = self.roughness
        shader.inputs["Metallic"].default_value = material.metallic = self.metallic
        if self.roughness == 1:
            shader.inputs["Specular IOR Level"].default_value = 0
        if self.glow:
            shader.inputs["Emission Color"].default_value = rgba
            shader.inputs["Emission Strength"].default_value = self.glow
        return material


# No metal is fully metallic: an engine scene with nothing to reflect would draw it black.
GUNMETAL = Paint("Gunmetal", (0.075, 0.083, 0.097), 0.42, 0.55)
STEEL = Paint("Steel", (0.42, 0.44, 0.47), 0.35, 0.7)
BRASS = Paint("Brass", (0.8, 0.52, 0.14), 0.3, 0.7)
POLYMER = Paint("Polymer", (0.026, 0.028, 0.032), 0.6)
SHADOW = Paint("Matte Black", (0.004, 0.004, 0.005), 1.0)
SAND = Paint("Sand", (0.42, 0.28, 0.14))
OLIVE = Paint("Olive", (0.105, 0.135, 0.06), 0.7)
WALNUT = Paint("Walnut", (0.2, 0.07, 0.022), 0.42)
RED_GLOW = Paint("Red Glow", (1.0, 0.06, 0.02), glow=1.5)
GREEN_GLOW = Paint("Green Glow", (0.2, 1.0, 0.12), glow=1.0)
CLOTH = Paint("Cloth", (0.075, 0.1, 0.065), 0.9)
GLOVE = Paint("Glove", (0.11, 0.075, 0.048), 0.75)
TUNIC = Paint("Tunic", (0.025, 0.11, 0.34), 0.85)
CRIMSON = Paint("Crimson", (0.5, 0.025, 0.025), 0.8)
