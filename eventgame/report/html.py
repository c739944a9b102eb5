"""Self-contained HTML pages: no script, no request, and every piece of text escaped on its way in."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

__all__ = ["Markup", "bar_chart", "join", "page", "table", "tag"]

_STYLE = """
:root { color-scheme: light; --ink: #1f2430; --faint: #5d6575; --rule: #d7dbe2; --bad: #a82a2a; --good: #1e6b3a; }
* { box-sizing: border-box; }
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: #fff; margin: 0; }
main { max-width: 62rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; }
h1 { font-size: 1.7rem; line-height: 1.2; margin: 0 0 .5rem; }
h2 { font-size: 1.15rem; margin: 1.8rem 0 .4rem; }
p { margin: .4rem 0; }
h1, h2, p, td, li { overflow-wrap: anywhere; }
.note { color: var(--faint); } .bad { color: var(--bad); font-weight: 600; } .good { color: var(--good); }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 0 2.5rem; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; margin: .5rem 0; font-variant-numeric: tabular-nums; }
th, td { text-align: left; vertical-align: top; padding: .25rem 1rem .25rem 0; border-bottom: 1px solid var(--rule); }
.number { text-align: right; white-space: nowrap; }
svg.chart { width: 100%; max-width: 34rem; height: auto; font-size: 13px; fill: var(--ink); }
"""
_COLOURS = ("#3b6ea8", "#d98a2b", "#5a9a6a", "#8a63a8")
_CHART_WIDTH, _BAR_HEIGHT, _CHARACTER_WIDTH = 480, 16, 7
_LONGEST_LABEL = 28


def join(contents: Iterable[object]) -> Markup:
    return Markup().join(map(escape, contents))


def tag(name: str, /, *contents: object, **attributes: object) -> Markup:
    """An element. In an attribute's name a last `_` is dropped and any other is a hyphen: `class_`, `text_anchor`."""
    pairs = "".join(
        f' {key.removesuffix("_").replace("_", "-")}="{escape(value)}"' for key, value in attributes.items()
    )
    return Markup(f"<{name}{pairs}>{join(contents)}</{name}>")


def page(title: str, *body: object, style: str = "") -> str:
    """A whole document. `style` is the caller's own CSS, never a user's."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f"{tag('title', title)}<style>{_STYLE}{style}</style></head>\n<body>{tag('main', *body)}</body></html>\n"
    )


def table(headings: Sequence[object], rows: Iterable[Sequence[object]], numeric: Sequence[int] = ()) -> Markup:
    """The columns whose indexes are in `numeric` are set to the right."""

    def row(cell: str, values: Sequence[object]) -> Markup:
        classes = [{"class_": "number"} if index in numeric else {} for index in range(len(values))]
        return tag("tr", *(tag(cell, value, **extra) for value, extra in zip(values, classes, strict=True)))

    head, body = tag("thead", row("th", headings)), tag("tbody", *(row("td", values) for values in rows))
    return tag("div", tag("table", head, body), class_="scroll")


def bar_chart(title: str, bars: Sequence[tuple[str, Sequence[float]]], series: Sequence[str] = ()) -> Markup:
    """Horizontal bars as inline SVG. Each label has one value, or one for each name in `series` (at most four)."""
    if not bars:
        return tag("p", "None.", class_="note")
    labels = [label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…" for label, _ in bars]
    left = max(map(len, labels)) * _CHARACTER_WIDTH + 14
    scale = (_CHART_WIDTH - left - 60) / (max(value for _, values in bars for value in values) or 1)
    shapes, x, y = [], left, 26 if series else 4
    for name, colour in zip(series, _COLOURS, strict=False):
        shapes += [tag("rect", x=x, y=4, width=12, height=12, fill=colour), tag("text", name, x=x + 16, y=15)]
        x += len(name) * _CHARACTER_WIDTH + 30
    for label, (whole, values) in zip(labels, bars, strict=True):
        middle = y + len(values) * _BAR_HEIGHT // 2 + 4
        shapes.append(tag("text", label, tag("title", whole), x=left - 8, y=middle, text_anchor="end"))
        for value, colour in zip(values, _COLOURS, strict=False):
            width = round(value * scale, 1)
            shapes.append(tag("rect", x=left, y=y, width=width, height=_BAR_HEIGHT - 2, fill=colour))
            shapes.append(
                tag("text", f"{round(value, 2):,}".removesuffix(".0"), x=round(left + width + 5, 1), y=y + 12)
            )
            y += _BAR_HEIGHT
        y += 6
    spoken = "; ".join(f"{label}: {', '.join(f'{value:g}' for value in values)}" for label, values in bars)
    box = f"0 0 {_CHART_WIDTH} {y}"
    return tag("svg", *shapes, class_="chart", viewBox=box, role="img", aria_label=f"{title}. {spoken}")
