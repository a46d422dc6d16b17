"""How a template prints a value and calls a macro. A frame does each hundreds of times."""

from functools import lru_cache
from types import FunctionType, MethodType
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

SHORT_TEXT = 80


def printed(value: Any) -> str:
    """Escape a value. A number prints by its value alone: 12.0 as 12, and −0.0 as 0."""
    kind = type(value)
    if kind is Markup:
        return value  # type: ignore[no-any-return]
    if kind is int or kind is float or (kind is str and len(value) <= SHORT_TEXT):
        return _printed(value)
    return _printed(float(value)) if isinstance(value, float) else escape(value)


@lru_cache(8192, typed=True)
def _printed(value: float | str) -> str:
    return repr(value + 0.0).removesuffix(".0") if isinstance(value, float) else escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import printed as escape")

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:  # noqa: N802
        """An `if` with no `else` gives empty text, which is cheaper than an undefined value."""
        node.expr2 = node.expr2 or nodes.Const("", environment=self.environment)
        super().visit_CondExpr(node, frame)


class _Context(Context):
    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        """Skip the search for a wish to be passed the context, where there can be none."""
        kind = type(function)
        plain = (kind is FunctionType or kind is MethodType) and not hasattr(
            function, "jinja_pass_arg"
        )
        if not (kind is Macro or plain):
            return super().call(function, *arguments, **named)
        if named:
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
        return function(*arguments, **named)


class QuickEnvironment(Environment):
    code_generator_class = _Compiler
    context_class = _Context
