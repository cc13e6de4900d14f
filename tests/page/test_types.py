from scripts.make_types import TYPES, types_text


def test_the_types_of_the_page_are_those_of_the_api():
    assert TYPES.read_text("utf-8") == types_text(), "run: python -m scripts.make_types"
