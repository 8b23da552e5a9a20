"""The take in hand: the latest one recorded or loaded. It is in no file until it is saved or baked."""

from dataclasses import dataclass

from ...core.preview.takes import AnyTake


@dataclass
class Shelf:
    take: AnyTake | None = None
    name: str = ""
    is_kept: bool = False  # whether a file or an action holds it

    def put(self, take: AnyTake | None, name: str = "", is_kept: bool = False) -> None:
        self.take, self.name, self.is_kept = take, name, is_kept


shelf = Shelf()
