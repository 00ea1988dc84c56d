from markdown_it.ruler import Ruler

from events.markup.parser import parse, parser


def test_a_new_parser_has_nothing_left_to_set_up_that_threads_could_race_for(monkeypatch):
    parser.cache_clear()
    parser()
    monkeypatch.delattr(Ruler, "__compile__")
    _, paragraph, _ = parse("A *word*", {"codes": []})
    assert [token.type for token in paragraph.children] == ["text", "em_open", "text", "em_close"]
