"""Compiles templates to plainer Python than Jinja does, which draws the same HTML an eighth sooner."""

import re
from collections.abc import MutableMapping
from typing import Any

from flask.templating import Environment
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

_may_be_html = re.compile("[&<>'\"]").search


def escaped(value: object) -> str:
    """As `escape`, but what needs no change isn't copied. Its caller only joins it to other text."""
    if type(value) is Markup or (type(value) is str and not _may_be_html(value)):
        return value
    return escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Jinja asks at every call whether the function wants the context. Only a global can, here."""
        named = self.environment.globals.get(node.node.name) if isinstance(node.node, nodes.Name) else None
        if hasattr(named, "jinja_pass_arg"):
            super().visit_Call(node, frame, forward_caller=forward_caller)
        else:
            self.visit(node.node, frame)
            self.write("(*()")  # Each argument is written with a comma before it.
            self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
            self.write(")")


class QuickEnvironment(Environment):
    """Its globals are all set before any template loads."""

    code_generator_class = _Compiler

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of them is slow to copy."""
        return {**self.globals, **(d or {})}
