"""Units of length, as people name them in their own languages."""

import re

from knockback._text.names import folded
from knockback._text.units import FEET_PER_MILE, METRES_PER_FOOT

_METRE = 1 / METRES_PER_FOOT
_NAMES = {
    1: "ft foot feet ' \u2019 \u2032 fuss pied pie pé piede piedi voet fot stopa stóp stopy "
    "фт фут футов футы フィート 英尺 尺 피트",
    1 / 12: 'in inch inches " zoll pouce',
    3: "yd yard yarda jard ярд ярдов ярды ヤード 码",
    FEET_PER_MILE: "mi mile meile meilen milla",
    _METRE: "m mt mtr metre meter metern mètre metro metri metr metry metrów metriä méter "
    "\u043c метр метра метров метры メートル 米 公尺 미터 schritt schritte",
    _METRE / 100: "cm centimetre centimeter см",
    _METRE * 1000: "km kilometre kilometer kilomètre км",
}
FEET_IN = {
    folded(name) + plural: feet
    for feet, names in _NAMES.items()
    for name in names.split()
    for plural in ("", "s")
}


def feet_in(unit: str) -> float | None:
    """How long one `yd`, `Mètres` or `ft.` is. None for what is no length that we know."""
    return FEET_IN.get(re.sub(r"\(s\)|[.()\s]", "", folded(unit[:40])))
