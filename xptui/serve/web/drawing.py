"""A view's text and lists, as HTML."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup, escape

from xptui.common.key_names import KEY
from xptui.core.views import look, qr
from xptui.core.views.lists import Column, share
from xptui.core.views.styled import Gauge, Sparkline, Styled, Text
from xptui.serve.web.charts import picture
from xptui.serve.web.page import Systems

_KEY_HINT = re.compile(rf"(?:[^.\ufdd0]*{KEY.pattern})+[^.]*\.?")
"""A sentence that names a key."""
_PHONE_COLUMNS = 42
"""A phone shows the columns that a terminal of this width would."""


def environment(systems: Systems, variables: Mapping[str, object]) -> Environment:
    own = {key: FileSystemLoader(each.templates) for key, each in systems.items() if each.templates}
    templates = Environment(
        loader=ChoiceLoader([FileSystemLoader(Path(__file__).with_name("templates")), PrefixLoader(own)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_drawn,
    )
    templates.globals |= {
        "column_classes": column_classes,
        "qr_code": qr_code,
        "picture": picture,
        "enumerate": enumerate,
        **variables,
    }
    templates.tests["heading"] = lambda row: isinstance(row, Styled)
    templates.tests["figures"] = _only_figures
    templates.tests["bad"] = look.is_bad
    return templates


def _drawn(value: object) -> object:
    if type(value) is str and KEY.search(value):
        value = Styled(value)
    return html(value) if isinstance(value, Styled) else value


def html(text: Styled) -> Markup:
    pieces, at = list[Markup](), 0
    hints = (
        [(*each.span(), "terminal only") for each in _KEY_HINT.finditer(text.plain)] if KEY.search(text.plain) else []
    )
    for start, end, meaning in sorted([*hints, *text.meanings], key=lambda each: each[0]):
        if start < at:
            continue
        pieces += _toned(text, at, start)
        if isinstance(meaning, Gauge):
            meter = Markup('<meter class="{}" value="{:g}" max="{:g}"></meter>')
            pieces.append(meter.format(meaning.tone, meaning.value if meaning.full > 0 else 0, meaning.full or 1))
        elif isinstance(meaning, Sparkline):
            pieces.append(_bars(meaning.values))
        elif meaning == "figure":
            pieces.append(Markup('<span class="figure">{}</span>').format(Markup().join(_toned(text, start, end))))
        at = end
    return Markup().join([*pieces, *_toned(text, at, len(text))])


def column_classes(columns: Sequence[Column]) -> list[str]:
    """A phone leaves out those that are `wide`, and puts the last column of words `below` if the rest fill the row."""
    kept = dict(share(columns, _PHONE_COLUMNS))
    words = [at for at in kept if at and columns[at].grow]
    below = words[-1] if words and sum(columns[at].width + 1 for at in kept) > _PHONE_COLUMNS + 1 else None
    return [
        "wide below" if at == below else " ".join(["number"] * each.right + ["wide"] * (at not in kept))
        for at, each in enumerate(columns)
    ]


def qr_code(link: str) -> Markup:
    rows = qr.modules(link)
    dark = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, each in enumerate(row) if each)
    svg = Markup('<svg class="qr" viewBox="0 0 {0} {0}" role="img" aria-label="QR code to join"><path d="{1}"/></svg>')
    return svg.format(len(rows), dark)


def _toned(text: Styled, first: int, last: int) -> Iterator[Markup]:
    cuts = {first, last, *(at for start, end, _ in text.spans for at in (start, end) if first < at < last)}
    for start, end in pairwise(sorted(cuts)):
        piece = escape(text.plain[start:end])
        for tone in reversed([tone for a, b, tone in text.spans if a <= start and end <= b]):
            piece = Markup('<span class="{}">{}</span>').format(tone, piece)
        yield piece


def _bars(values: Sequence[float]) -> Markup:
    top = max(values) or 1
    bars = "".join(f"M{4 * at + 2} 12v-{1 + 11 * max(0, value / top):.1f}" for at, value in enumerate(values))
    svg = Markup('<svg class="spark" viewBox="0 0 {} 12" aria-hidden="true"><path d="{}"/></svg>')
    return svg.format(4 * len(values), bars)


def _only_figures(line: Text) -> bool:
    text = look.as_styled(line)
    inside = {at for start, end, meaning in text.meanings if meaning == "figure" for at in range(start, end)}
    return bool(inside) and all(at in inside or letter.isspace() for at, letter in enumerate(text.plain))
