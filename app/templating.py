"""The Jinja environment. Everything is escaped unless a template says otherwise."""

from collections.abc import Iterator
from dataclasses import asdict

from jinja2 import FileSystemLoader, StrictUndefined

from app import labels
from app.assets import folder, static_version
from app.fragments import PureMacros
from app.machines import MACHINES
from app.network import addresses
from app.printing import QuickEnvironment
from app.scenario.links import MAX_QR_LINK
from simcore.settings import listed

_environment = QuickEnvironment(
    extensions=[PureMacros],
    loader=FileSystemLoader(folder("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals.update(
    machines=MACHINES,
    addresses=addresses,
    max_qr_link=MAX_QR_LINK,
    static_version=static_version(),
)
_environment.filters.update(
    number=labels.short_number,
    brief=labels.brief_number,
    rounded=labels.rounded_number,
    exact=labels.exact_number,
    factor=labels.factor,
    bytes=labels.byte_size,
    fit=labels.fit,
    prose_width=labels.prose_width,
    fields=asdict,
    count="{:,}".format,
    signed=labels.signed,
    percent=labels.percent,
    plural=labels.plural,
    listed=lambda words: listed(map(str, words), "and"),
)


def render(template: str, **context: object) -> str:
    return _environment.get_template(template).render(context)


def render_in_parts(template: str, **context: object) -> Iterator[str]:
    return _environment.get_template(template).generate(context)
