"""Changes to a studio's records, each with the way back."""

from typing import Any

from streamer.errors import StreamerError
from streamer.studio import limits
from streamer.studio.errors import StaleError
from streamer.studio.records import Edits, Recording, Records, Spoken, Step

# What a person recorded never leaves the records: undoing its arrival puts it in the bin.
_IN_THE_BIN: dict[type, dict[str, object]] = {
    Recording: {"state": "deleted"},
    Spoken: {"is_deleted": True},
}


def changed(records: Records, action: str, name: str, edits: Edits) -> Records:
    after = _edited(records, edits)
    if after == records:
        return records
    for table in "recordings", "corrections", "speech":
        if len(getattr(after, table)) > max(limits.ITEMS, len(getattr(records, table))):
            raise StreamerError(f"a studio is limited to {limits.ITEMS:,} of these")
    undoing = {
        table: {key: getattr(records, table).get(key, _binned(new)) for key, new in rows.items()}
        for table, rows in edits
    }
    step = Step(step=records.steps + 1, action=action, name=name, undoing=Edits(**undoing))
    history = (*records.history, step)[-limits.UNDO_STEPS :]
    return after.model_copy(update={"steps": step.step, "history": history})


def undone(records: Records, step: int) -> Records:
    if not records.history or records.history[-1].step != step:
        raise StaleError("that is no longer the last change")
    before = _edited(records, records.history[-1].undoing)
    return before.model_copy(update={"history": records.history[:-1]})


def _edited(records: Records, edits: Edits) -> Records:
    tables = {
        table: {
            key: row for key, row in (getattr(records, table) | rows).items() if row is not None
        }
        for table, rows in edits
        if rows
    }
    return records.model_copy(update=tables)


def _binned(row: Any) -> Any:
    return row.model_copy(update=_IN_THE_BIN[type(row)]) if type(row) in _IN_THE_BIN else None
