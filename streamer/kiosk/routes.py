"""What the two sides of a kiosk ask of it. Only the staff's side needs the secret."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field, StrictInt, StringConstraints
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from streamer.errors import StreamerError
from streamer.kiosk.room import KioskRoom
from streamer.protocol import MAX_QUESTION_CHARACTERS, MAX_TEXT_CHARACTERS, Feedback
from streamer.web.app import page
from streamer.web.requests import own_room, read_json, room_of, rooms_of

Value = TypeVar("Value")
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _VisitorAction(BaseModel, extra="forbid"):
    action: Literal["reply", "interpreter", "replay", "stay"]
    text: _Text | None = Field(None, max_length=MAX_QUESTION_CHARACTERS)


class _StaffAction(BaseModel, extra="forbid"):
    action: Literal[
        "say", "button", "accept", "correct", "discard", "acknowledge", "reset", "hold", "release"
    ]
    text: _Text | None = Field(None, max_length=MAX_TEXT_CHARACTERS)
    sentence: StrictInt | None = None
    button: StrictInt | None = None  # from 0


async def _visitor(request: Request) -> Response:
    room = room_of(request)
    assert isinstance(room, KioskRoom)
    if request.method == "POST":
        asked = await read_json(request, _VisitorAction)
        match asked.action:
            case "reply":
                room.take_feedback(Feedback(kind="question", text=_given(asked.text, "text")))
            case "replay":
                room.take_feedback(Feedback(kind="again", text=""))
            case "interpreter":
                room.ask_for_interpreter()
            case "stay":
                room.clock.restart()
    return JSONResponse(
        {
            **room.script.settings.model_dump(include={"replies", "idle_seconds"}),
            "visit": room.visit,
            "interpreter": room.interpreter,
            "resetting": room.clock.seconds_left,
            "origins": sorted(request.app.state.site.origins),
        }
    )


async def _staff(request: Request) -> Response:
    room = own_room(request)
    assert isinstance(room, KioskRoom)
    settings = room.script.settings
    if request.method == "POST":
        await _act(request, room, await read_json(request, _StaffAction))
        return Response(status_code=204)
    address = f"{request.app.state.site.public}/rooms/{room.name}"  # a relay has no kiosk
    return JSONResponse(
        {
            **settings.model_dump(include={"microphone", "talk"}),
            "buttons": [button.label or button.text for button in settings.buttons],
            "visitor_url": f"{address}/{room.page}?side=visitor",
        }
    )


async def _act(request: Request, room: KioskRoom, asked: _StaffAction) -> None:
    if asked.action in {"say", "button", "accept", "correct"}:
        rooms_of(request).check_not_draining()
    match asked.action:
        case "say":
            await room.say(_given(asked.text, "text"))
        case "button":
            buttons, number = room.script.settings.buttons, _given(asked.button, "button")
            if not 0 <= number < len(buttons):
                raise StreamerError(f"there is no button {number}")
            await room.say(buttons[number].text, tags=buttons[number].tags)
        case "accept":
            room.accept(_given(asked.sentence, "sentence"))
        case "correct":
            turn = room.pending(_given(asked.sentence, "sentence"))
            await room.say(_given(asked.text, "text"), replaces=turn.sentence)
        case "discard":
            room.discard(_given(asked.sentence, "sentence"))
        case "acknowledge":
            room.acknowledge()
        case "reset":
            await room.reset()
        case "hold" | "release":
            await _talk(request, room, is_held=asked.action == "hold")


async def _talk(request: Request, room: KioskRoom, is_held: bool) -> None:
    if room.script.settings.microphone != "server":
        raise StreamerError("this kiosk uses the browser's microphone")
    microphone = await room.talk.connect(request.app.state.microphone)
    if is_held:
        room.talk.hold(microphone)
    else:
        room.talk.release()


def _given(value: Value | None, name: str) -> Value:
    if value is None:
        raise StreamerError(f'this action needs "{name}"')
    return value


ROUTES: list[BaseRoute] = [
    page("/rooms/{room}/kiosk", "kiosk"),
    Route("/rooms/{room}/kiosk/visitor", _visitor, methods=["GET", "POST"]),
    Route("/rooms/{room}/kiosk/staff", _staff, methods=["GET", "POST"]),
]
