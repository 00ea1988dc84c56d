from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Environment
from markupsafe import Markup

from forum.web.compiling import escaped

SOURCE = """
{% macro cell(value, class="plain") %}
<td class="{{ class }}">{{ value }}{{ caller() if caller }}</td>{% endmacro %}
{% block row %}{% for value in values %}
{% set kept %}{{ value }}{% endset %}
{{ cell(value, class=value) }}{{ cell(*[kept]) }}
{% call cell(value ~ kept) %}{{ loop.cycle(value, 1) }}{% endcall %}
{% endfor %}{% endblock %}
"""
TEXTS = st.text("<>&'\"aé⋯ \n")


class Disguised(str):
    pass


@given(st.lists(TEXTS | TEXTS.map(Markup) | TEXTS.map(Disguised) | st.lists(TEXTS) | st.none(), max_size=3))
def check(ours, jinjas, values):
    assert ours.render(values=values) == jinjas.render(values=values)


def test_a_template_draws_what_jinja_alone_would(app):
    plain = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    ours = app.jinja_env.overlay(undefined=plain.undefined).from_string(SOURCE)
    assert ours.root_render_func.__globals__["escape"] is escaped
    check(ours, plain.from_string(SOURCE))
