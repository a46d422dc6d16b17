"""Spell out CSS shorthands, such as `margin` and `flex`, as single properties."""

from functools import lru_cache

from app.export.picture.values import is_colour, split

SIDES = ("top", "right", "bottom", "left")

_AROUND = {
    "margin": "margin-{}",
    "padding": "padding-{}",
    "inset": "{}",
    "border-color": "border-{}-color",
    "border-width": "border-{}-width",
    "border-style": "border-{}-style",
}
_PAIRS = {
    "gap": ("row-gap", "column-gap"),
    "place-content": ("align-content", "justify-content"),
    "place-items": ("align-items", "justify-items"),
    **{f"{name}-inline": (f"{name}-left", f"{name}-right") for name in ("margin", "padding")},
    **{f"{name}-block": (f"{name}-top", f"{name}-bottom") for name in ("margin", "padding")},
}
_LINE_STYLES = ("solid", "dashed", "dotted", "double")


@lru_cache(maxsize=4096)
def expand(name: str, value: str) -> dict[str, str]:
    words = [word for word in split(value) if word != "safe"] or [""]
    if name in _AROUND:
        four = [*words, words[1]] if len(words) == 3 else words * 4
        return {_AROUND[name].format(side): each for side, each in zip(SIDES, four, strict=False)}
    if name in _PAIRS:
        return dict(zip(_PAIRS[name], (words[0], words[-1]), strict=True))
    if name == "border" or name.removeprefix("border-") in SIDES:
        return _border(SIDES if name == "border" else (name.removeprefix("border-"),), words)
    match name:
        case "flex":
            return _flex(words)
        case "flex-flow":
            return {"flex-direction": words[0], "flex-wrap": words[-1]}
        case "font" if value != "inherit":
            return _font(words)
        case "background":
            colour = next(filter(is_colour, words), "transparent")
            image = next((word for word in words if "gradient(" in word), "")
            return {"background-color": colour, "background-image": image}
        case "overflow-x" | "overflow-y":
            return {"overflow": value}
        case "grid-template":
            rows, columns = split(value, "/")
            areas = " ".join(word for word in split(rows) if word.startswith('"'))
            sizes = " ".join(word for word in split(rows) if not word.startswith('"'))
            parts = {"rows": sizes, "columns": columns, "areas": areas}
            return {f"grid-template-{part}": each for part, each in parts.items()}
    return {name: value}


def _border(sides: tuple[str, ...], words: list[str]) -> dict[str, str]:
    parts = {
        "width": words[0],
        "style": next((word for word in words if word in _LINE_STYLES), "solid"),
        "color": next(filter(is_colour, words), "currentcolor"),
    }
    return {f"border-{side}-{part}": each for side in sides for part, each in parts.items()}


def _flex(words: list[str]) -> dict[str, str]:
    named = {"none": ["0", "0", "auto"], "auto": ["1", "1", "auto"]}
    words = named.get(words[0], words)
    words = [*words, *["1", "0"][len(words) - 1 :]]
    return dict(zip(("flex-grow", "flex-shrink", "flex-basis"), words, strict=False))


def _font(words: list[str]) -> dict[str, str]:
    weight = words.pop(0) if words[0].isdigit() else "400"
    size, _, height = words[0].partition("/")
    parts = {"font-weight": weight, "font-size": size, "font-family": " ".join(words[1:])}
    return parts | {"line-height": height or "normal"}
