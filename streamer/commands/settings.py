"""Gives each option of a command an environment variable and a key in the settings file."""

import os
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from typer import BadParameter, Option, Typer
from typer.core import TyperCommand, TyperOption
from typer.main import get_command

from streamer.commands.settings_file import ONLY_IN_ENVIRONMENT, Setting, read_settings, variable
from streamer.models.names import SIZES
from streamer.output import remark
from streamer.storage import home
from streamer.translators import BUILT_IN

_USUAL_FILE = "settings.toml"
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_STORED_BY_NAME = "voice", "signs"  # only a slash makes these paths
_SPEECH_MODELS = "whisper", "wav2vec2"  # a name on the hub has a slash too
_EXPLANATION = (
    "Each option is also an environment variable, such as HANDCAST_PORT, and a key of the "
    "settings file. The command line overrides the environment, which overrides the file."
)


class SettingsCommand(TyperCommand):
    table = ""  # of the settings file, if it is not the one with the command's own name

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.options = {_key(each): each for each in self.params if isinstance(each, TyperOption)}
        self.params.append(_file_option())
        self.epilog = _EXPLANATION

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(args=list(args))[0]
        if not given.get("help"):  # which would show the values, a broker's password among them
            found = self._gather(ctx, given.get("settings"))
            ctx.default_map = {
                option.name: _checked(ctx, option, found[key])
                for key, option in self.options.items()
                if key in found and option.name not in given
            }
        return super().parse_args(ctx, args)

    def _gather(self, ctx: Any, named: str | None) -> dict[str, Setting]:
        tables = {
            name: set(command.options)
            for name, command in ctx.parent.command.commands.items()
            if isinstance(command, SettingsCommand) and not command.table
        }
        named = named or os.environ.get(variable("settings"))
        path = Path(named).expanduser() if named else home() / _USUAL_FILE
        # Unlike Path's, this `exists` is false in a home that cannot be read.
        has_file = named or os.path.exists(path)  # noqa: PTH110
        stored = read_settings(path, self.table or str(self.name), tables) if has_file else {}
        return stored | dict(_from_environment(set().union(*tables.values())))


def _file_option() -> Any:
    usual = f"Default: {_USUAL_FILE} in Handcast's data folder."
    option = Option(metavar="FILE", expose_value=False, help=f"A TOML file of options. {usual}")

    def declare(settings: Annotated[str | None, option] = None) -> None:
        """Typer makes an option only from a function's parameter."""

    holder = Typer(add_completion=False)
    holder.command()(declare)
    return get_command(holder).params[0]


def _key(option: TyperOption) -> str:
    return max(option.opts, key=len).removeprefix("--")


def _from_environment(keys: Collection[str]) -> Iterator[tuple[str, Setting]]:
    """An empty variable is no setting. An unknown one may be another program's, and so passes."""
    known = {variable(key): key for key in keys}
    taken = [*known, *map(variable, ["settings", *ONLY_IN_ENVIRONMENT])]
    for name, value in os.environ.items():
        if name in known and value.strip():
            yield known[name], Setting(value.strip(), name)
        elif name.startswith(variable("")) and name not in taken:
            for meant in get_close_matches(name, taken, n=1, cutoff=0.9):
                remark(f"{name} is not a setting; did you mean {meant}?")


def _checked(ctx: Any, option: TyperOption, setting: Setting) -> object:
    """The value as the command line would give it."""
    value = _as_argument(option, setting)
    try:
        option.process_value(ctx, value)
    except BadParameter as error:
        raise setting.refusal(error.message) from None
    return value


def _as_argument(option: TyperOption, setting: Setting) -> object:
    value = setting.value
    switch = _SWITCH_WORDS.get(str(value).lower())
    if option.is_flag:
        if (flag := {"1": True, "0": False}.get(str(value), switch)) is None:
            raise setting.refusal("expected true or false")
        return flag
    if switch is not None and re.fullmatch(r"\[\w+\]", option.metavar or ""):
        return "" if switch else None  # the option may stand without a value, as --mic does
    if not option.multiple:
        return _as_text(option, setting, value)
    if setting.folder is None:
        value = [item.strip() for item in str(value).split(",") if item.strip()]
    items = value if isinstance(value, list) else [value]
    return [_as_text(option, setting, item) for item in items]


def _as_text(option: TyperOption, setting: Setting, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise setting.refusal("expected one number, or one text in quotes")
    text, folder = str(value), setting.folder or Path()
    if "\0" in text or (option.type_descriptor.is_path and not text):
        raise setting.refusal("this is no name of a file or anything else")
    if _key(option) == "mqtt":
        return _with_files_in(folder, text)
    path = folder / os.path.expanduser(text)  # noqa: PTH111 (Path's fails on an unknown user)
    if _key(option) in _STORED_BY_NAME:
        is_path = Path(text).name != text
    elif _key(option) in _SPEECH_MODELS:
        is_path = text.startswith((".", "~")) or (text not in ("", *SIZES) and os.path.isdir(path))  # noqa: PTH112
    else:
        is_path = option.type_descriptor.is_path and text != str(BUILT_IN)
    return str(path.absolute()) if is_path else text


def _with_files_in(folder: Path, url: str) -> str:
    """A broker's URL names its certificates in its query."""
    address, mark, query = url.partition("?")
    prefix = quote(f"{folder.absolute()}{os.sep}")
    return address + mark + re.sub(r"=(?=[\w.])(?!\w:)", f"={prefix}", query)
