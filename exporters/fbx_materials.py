"""glTF materials as FBX's Phong ones, with their images inside the file."""

import hashlib
from typing import Any

from ..core.files import safe_file_name
from .fbx_binary import Document, Record
from .glb import GlbReader


class Materials:
    def __init__(self, out: Document, source: GlbReader) -> None:
        self._out, self._source = out, source
        self._materials: dict[int | None, Record] = {}
        self._textures: dict[int, Record] = {}

    def get(self, index: int | None) -> Record:
        if index not in self._materials:
            plain = {"name": "Default", "pbrMetallicRoughness": {"metallicFactor": 0}}
            self._materials[index] = self._add(
                plain if index is None else self._source.json["materials"][index]
            )
        return self._materials[index]

    def _add(self, material: dict[str, Any]) -> Record:
        surface = material.get("pbrMetallicRoughness", {})
        *colour, alpha = map(float, surface.get("baseColorFactor", (1, 1, 1, 1)))
        record = self._out.create("Material", material.get("name", ""))
        record.put(Version=102, ShadingModel="Phong", MultiLayer=0)
        record.set("DiffuseColor", "Color", *colour, animatable=True)
        glow = map(float, material.get("emissiveFactor", (0, 0, 0)))
        record.set("EmissiveColor", "Color", *glow, animatable=True)
        # Importers read roughness and metalness back from these two.
        shininess = 100 * (1 - surface.get("roughnessFactor", 1.0)) ** 2
        numbers = {"Shininess": shininess, "ShininessExponent": shininess, "Opacity": alpha}
        numbers |= {"ReflectionFactor": surface.get("metallicFactor", 1), "TransparencyFactor": 1 - alpha}
        for name, number in numbers.items():
            record.set(name, "Number", float(number), animatable=True)
        if alpha < 1:
            record.set("TransparentColor", "Color", 1.0, 1.0, 1.0, animatable=True)
        for name, use in (
            ("DiffuseColor", surface.get("baseColorTexture")),
            ("NormalMap", material.get("normalTexture")),
            ("EmissiveColor", material.get("emissiveTexture")),
        ):
            image = self._source.json["textures"][use["index"]].get("source") if use else None
            if image is not None:
                self._out.connect(self._texture(image), record, name)
        return record

    def _texture(self, index: int) -> Record:
        if index not in self._textures:
            image = self._source.json["images"][index]
            content, name = self._source.view(image["bufferView"]), image.get("name", "image")
            # Engines unpack images by their file names, which two guns must not share.
            digest, suffix = hashlib.sha256(content).hexdigest()[:8], image["mimeType"].rpartition("/")[2]
            file = safe_file_name(f"{name}_{digest}.{suffix}")
            video = self._out.create("Video", name, "Clip").put(Type="Clip").set("Path", "KString", file)
            video.put(UseMipMap=0, Filename=file, RelativeFilename=file, Content=content)
            texture = self._out.create("Texture", name).put(Type="TextureVideoClip", Version=202)
            texture.put(TextureName=f"{name}\0\x01Texture", Media=f"{name}\0\x01Video")
            self._out.connect(video, texture.put(FileName=file, RelativeFilename=file))
            self._textures[index] = texture
        return self._textures[index]
