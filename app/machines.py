"""The machines on offer. Registering one is one entry here."""

from app.ipu.plugin import IPU
from app.plugin import Plugin
from app.stencil.plugin import STENCIL
from app.systolic.plugin import SYSTOLIC

_PLUGINS = (
    SYSTOLIC,
    STENCIL,
    IPU,
)

MACHINES: dict[str, Plugin] = {plugin.name: plugin for plugin in _PLUGINS}
