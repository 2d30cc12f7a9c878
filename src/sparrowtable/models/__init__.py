"""The trained ONNX networks that ship with the product, and what their outputs mean. See CARD.md."""

from pathlib import Path

BACK = "back"
NOTHING = "nothing"
JOKER = "1j"
FLOWERS = tuple(f"{rank}f" for rank in "12345678")
FACES = (
    *(f"{rank}{suit}" for suit in "mps" for rank in "1234567890"),
    *(f"{rank}z" for rank in "1234567"),
    *FLOWERS,
    JOKER,
)
TILE_CLASSES = (*FACES, BACK, NOTHING)
DIE_CLASSES = (*"123456", NOTHING)
FIGURES = "0123456789-"


def network_file(name: str, *, quantised: bool = False) -> Path:
    """The quantised networks are faster, but only onnxruntime runs them right."""
    return Path(__file__).with_name(f"{name}.int8.onnx" if quantised else f"{name}.onnx")


__all__ = ["BACK", "DIE_CLASSES", "FACES", "NOTHING", "TILE_CLASSES", "network_file"]
