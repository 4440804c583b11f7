"""The names of units of measure, and the words that look like units but change a number."""

import re
from typing import NamedTuple


class Unit(NamedTuple):
    """A unit of measure, such as `Unit("length", "cm")`, whichever way it was spelled."""

    measures: str
    name: str


_SPELLINGS = {  # commas part the units, and spaces part the spellings of one unit
    "length": "mm millimetre millimeter 毫米, cm centimetre centimeter 厘米, dm decimetre 分米,"
    "m metre meter 米, km kilometre kilometer 千米 公里, in inch, ft foot feet, yd yard, mi mile",
    "area": "ha hectare 公顷, acre, 亩",
    "mass": "mg milligram, g gm gram 克, kg kilo kilogram 千克 公斤, tonne ton 吨, oz ounce,"
    "lb pound, stone, 斤",
    "volume": "ml millilitre milliliter cc 毫升, cl, dl, l litre liter 升, tsp teaspoon,"
    "tbsp tablespoon, cup, pt pint, qt quart, gal gallon",
    "time": "ms millisecond, s sec second 秒, min minute 分钟, h hr hour 小时 时, day 天 日,"
    "wk week 周 星期, fortnight, month 月 个月, yr year 年, decade, century centuries",
    "money": "$ dollar usd 美元, ¢ c cent, £ gbp, p pence penny pennies, € euro eur, nickel, dime,"
    "₹ rs rupee inr, paise paisa, ¥ yuan rmb cny yen jpy 元 块, 角 毛, aud, cad, chf, nzd, sgd, rm",
    "angle": "deg degree 度, rad radian",
    "temperature": "celsius, fahrenheit, kelvin",
    "power": "watt, kw kilowatt",
    "data": "byte, kb, mb, gb, tb",
}
_UNITS = {
    spelling: Unit(measures, unit.split()[0])
    for measures, units in _SPELLINGS.items()
    for unit in units.split(",")
    for spelling in unit.split()
}
_COMPOUNDS = {"mph": "mi h", "kph": "km h", "kmph": "km h", "mpg": "mi gal", "kwh": "kw h"}
_COMPOUNDS |= {"rpm": "min", "分": "min ¢"}
_IRREGULAR_PLURALS = {"people", "children", "men", "women", "teeth", "mice", "geese"}
_IRREGULAR_PLURALS |= {"sheep", "fish", "deer", "dice", "cattle", "each"}

_CHANGES_VALUE = re.compile(
    r"\b(?:(?:hundred|thousand|[mb]illion|trillion|lakh|crore|dozen|ten|third|quarter|percent"
    r"|root|factorial|power|multiple|factor|(?:four|fif|six|seven|eigh|nin|ten|twelf|\w+teen|\w+ie"
    r"|hundred|thousand)th)s?|half|halves|gross|grand|doz|mil|[mb]n|pct|per cent|pi|squared|cubed"
    r"|doubled?|tripled?|halved|twice|plus|minus|less|more|fewer|out|off|over|by|from|than|or|not"
    r"|twos|threes|fours|fives|sixes|sevens|eights|nines|twelves|twenties|fifties"
    r"|below|under|short|equals|is|recurring|repeating|remainder|cos|abs|square$)\b"
    r"|[万亿百十半成折倍的加减乘除余多少几]|千(?![米克瓦])|[平立]方$"
)


def units_in(word: str) -> list[Unit]:
    """List the units that a `word` names: one for "Metres" or "平方米", and two for "mph"."""
    word = word.lower().removeprefix("平方").removeprefix("立方")
    if word in _COMPOUNDS:
        return [_UNITS[part] for part in _COMPOUNDS[word].split()]
    singulars = [word, word.removesuffix("s"), word.removesuffix("es")] if word[2:] else [word]
    return [_UNITS[singular] for singular in singulars if singular in _UNITS][:1]


def is_plural(word: str) -> bool:
    """Tell whether a `word` looks like the plural of a noun, as "pens" and "sheep" do."""
    word = word.lower()
    return word in _IRREGULAR_PLURALS or (len(word) > 3 and word[-1] == "s" and word[-2] != "s")


def changes_value(words: str) -> bool:
    """Tell whether the `words` after a number, such as "dozen eggs", make it another number."""
    return bool(_CHANGES_VALUE.search(re.sub(r"(?<=[a-z]) (?:squared|cubed)", "", words.lower())))
