from contextlib import ExitStack

import pytest

from tests.seats.party import Party


@pytest.fixture
def gather():
    """Start a Party, which lasts until the test's end."""
    with ExitStack() as stack:
        yield lambda *given, **named: stack.enter_context(Party(*given, **named))


@pytest.fixture
def party(gather):
    return gather()
