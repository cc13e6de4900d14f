"""The limit on the work of exact odds."""

import pytest

from knockback import KnockbackError
from knockback._engine.drivers.play import DiceAtHand
from knockback._engine.drivers.weigh import Budget, weigh
from knockback._engine.procedures import Procedure, Stateless


def test_stages_that_ask_for_no_die_count_against_the_limit_too():
    procedure = Procedure(Stateless(), [lambda state, emit: state] * 4)
    assert weigh(procedure, DiceAtHand({}), Budget(4)) == {Stateless(): 1}
    with pytest.raises(KnockbackError, match="limit of 3 branches"):
        weigh(procedure, DiceAtHand({}), Budget(3))
