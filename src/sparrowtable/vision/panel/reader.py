"""Reads a score panel."""

from collections.abc import Sequence

from sparrowtable.models import network_file
from sparrowtable.vision.inference import Backend, PictureNetwork
from sparrowtable.vision.outline import Picture
from sparrowtable.vision.panel.figures import FigureFinder
from sparrowtable.vision.panel.numbers import Number, numbers_among
from sparrowtable.vision.panel.scores import USUAL_TOTALS, PanelReading, Scores, read_scores


class PanelReader:
    """Loading takes a moment, so keep one. It is for one thread at a time."""

    def __init__(self, backend: Backend | None = None) -> None:
        self._finder = FigureFinder(PictureNetwork(network_file("figures"), backend))

    def read(
        self, picture: Picture, totals: Sequence[int] = USUAL_TOTALS, expected: Scores | None = None
    ) -> PanelReading | None:
        """None if there are not four scores. The `expected` ones settle close calls, and nothing else."""
        return read_scores(self.numbers(picture), totals, expected)

    def numbers(self, picture: Picture) -> list[Number]:
        return numbers_among(self._finder.find(picture))
