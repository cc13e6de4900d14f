"""What comes back from an action, the same in Python and over HTTP."""

from typing import Annotated, Literal

from knockback._engine.answers import Need, Plain, Step
from knockback._fight.action_types import Action
from knockback._fight.history.commits import History
from knockback._fight.history.perform import Held, Result
from knockback._fight.log import Logged
from knockback._fight.rulings.action_dice import Waiting
from knockback._fight.views.gm import View, gm_view
from knockback._schema.fields import Id, Name, Record, about

Version = Annotated[Id | None, about("Version", "Refuse unless the fight is at this version.")]
RequestId = Annotated[Name | None, about("Request id", "Makes a retry apply only once.")]


class ActionMessage(Record, frozen=True):
    action: Action
    version: Version = None
    request_id: RequestId = None


class DoneReply(Plain, frozen=True):
    status: Literal["done"]
    logged: Logged
    view: View


class NeedsReply(Plain, frozen=True):
    """Nothing was stored. Add what it needs to that target, and send the action again."""

    status: Literal["needs"]
    needs: Need
    target: int | None
    steps: list[Step]
    version: int


class HeldReply(Plain, frozen=True):
    """The view's `pending` has the questions that are open, unless it was cancelled."""

    status: Literal["waiting", "cancelled"]
    view: View


class BriefReply(Plain, frozen=True):
    """Without the view, for a caller that follows the changes: they will reach this `revision`."""

    status: Literal["done", "waiting", "cancelled"]
    logged: Logged | None
    version: int
    revision: int


Reply = DoneReply | NeedsReply | HeldReply


def reply_to(history: History, result: Result) -> Reply:
    if isinstance(result, Logged):
        return DoneReply("done", result, gm_view(history))
    if isinstance(result, Held):
        view = gm_view(history)
        return HeldReply("waiting" if view.pending else "cancelled", view)
    return _needs(history, result)


def brief_reply_to(history: History, result: Result) -> BriefReply | NeedsReply:
    version, (_, revision) = history.version(), history.identity()
    if isinstance(result, Logged):
        return BriefReply("done", result, version, revision)
    if isinstance(result, Held):
        return BriefReply("waiting" if history.pending() else "cancelled", None, version, revision)
    return _needs(history, result)


def _needs(history: History, result: Waiting) -> NeedsReply:
    asked = result.questions[0]
    return NeedsReply("needs", asked.need, asked.target, asked.steps, history.version())
