"""The errors that Knockback raises on purpose. Each message says how to mend the input."""

from typing import Any


class KnockbackError(ValueError):
    """Input that cannot be used. `field` says where it is, such as `choices.trade`."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    @property
    def problem(self) -> str | None:
        """A message that begins with its field's path, without it: to stand beside a label."""
        for opening in (f"{self.field} ", f"{self.field}: ") if self.field else ():
            if self.message.startswith(opening):
                return self.message.removeprefix(opening)
        return None

    def to_dict(self) -> dict[str, Any]:
        """The contract's error answer."""
        fault = {"field": self.field, "message": self.message}
        if self.problem:
            fault["problem"] = self.problem
        return {"status": "error", "error": fault}


class NotFoundError(KnockbackError):
    """No fight, combatant, wall or character goes by that name."""


class StaleError(KnockbackError):
    """The action was chosen while looking at an older version of the fight."""


class StorageError(KnockbackError):
    """A saved file cannot be read or written. It is left as it was."""


class TooLargeError(KnockbackError):
    """An upload, a file or a fight past its limit."""


class OverrulableError(KnockbackError):
    """A refusal that the GM may overrule by asking again with `force`."""

    def to_dict(self) -> dict[str, Any]:
        answer = super().to_dict()
        answer["error"]["can_force"] = True
        return answer


class ForbiddenError(KnockbackError):
    """The caller's credential does not allow this."""


class TooFastError(KnockbackError):
    """Too many requests in too short a time."""
