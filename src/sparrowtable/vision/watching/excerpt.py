"""The only picture that leaves the watcher: one seat's lying tiles, upright, with all else painted out."""

import cv2
import numpy as np

from sparrowtable.vision.outline import Picture
from sparrowtable.vision.reading import Reading
from sparrowtable.vision.table.seating import Side, Table

_MARGIN, _KEPT_ROUND_A_FACE = 1.5, 1.3
_BLANK = (24, 70, 54)


def excerpt(picture: Picture, table: Table, side: Side) -> tuple[Picture, Reading]:
    """And the seat's tiles, in the places that they have in it."""
    own, turn = table.seats[side].own, table.turn_for(side)
    outlines = [seen.outline.moved(turn) for seen in (*own.detections, *own.possible)]
    boxes, margin = np.array([outline.box for outline in outlines]), _MARGIN * outlines[0].size
    first, last = boxes[:, :2].min(axis=0) - margin, boxes[:, 2:].max(axis=0) + margin
    width, height = (last - first).astype(int).tolist()
    shift = -complex(*first)
    origin = shift + (turn - 1) * (0.5 + 0.5j)
    warp = np.array([(turn.real, -turn.imag, origin.real), (turn.imag, turn.real, origin.imag)])
    turned = np.asarray(cv2.warpAffine(picture, warp, (width, height), borderMode=cv2.BORDER_REPLICATE))
    reading, kept = table.upright(side, shift), np.full((height, width, 3), _BLANK, np.uint8)
    for seen in (*reading.detections, *reading.possible):
        outline = seen.outline
        reach = 1.5 * outline.size * (1 + 1j)
        start, end = outline.centre - reach, outline.centre + reach
        window = np.s_[
            max(0, int(start.imag)) : max(0, int(end.imag)), max(0, int(start.real)) : max(0, int(end.real))
        ]
        rows, columns = np.arange(height)[window[0], None], np.arange(width)[window[1]]
        offsets = (columns + 1j * rows + 0.5 + 0.5j - outline.centre).conj()
        out = np.maximum(np.abs((offsets * outline.down).imag), np.abs((offsets * outline.across).imag))
        is_on = out < _KEPT_ROUND_A_FACE * outline.size**2 / 4
        kept[window][is_on] = turned[window][is_on]
    return kept, reading
