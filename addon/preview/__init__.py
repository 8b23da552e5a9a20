"""The live preview. It plays a plain copy of the rig and draws it itself, so the file is never touched."""
