"""What must be said about a roster's rows, gathered so that each thing is said once."""

from collections import defaultdict

from knockback._engine.found import Found
from knockback._errors import KnockbackError
from knockback._text.names import some_of

_FAULT_LIMIT = 200
_EXAMPLES = 3


class Remarks:
    """Faults are whole sentences. Doubts and routine guesses list the names that they touch."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.doubts: defaultdict[str, list[str]] = defaultdict(list)
        self.routine: defaultdict[str, list[str]] = defaultdict(list)

    def add_fault(self, fault: str) -> None:
        self.faults.append(fault)
        if len(self.faults) > _FAULT_LIMIT:
            raise self.refusal(f"This roster has more than {_FAULT_LIMIT} faults.")

    def refusal(self, verdict: str) -> KnockbackError:
        reasons = " ".join(self.faults[:_EXAMPLES]) or "Add a row for each under the header."
        return KnockbackError(f"{verdict} {reasons}")

    def as_found(self, *more: str) -> Found:
        notes = *self.faults, *_sentences(self.doubts), *more
        return Found(notes=notes, routine_notes=_sentences(self.routine))


def _sentences(names_by_clause: dict[str, list[str]]) -> tuple[str, ...]:
    return tuple(f"{clause}: {some_of(names)}." for clause, names in names_by_clause.items())
