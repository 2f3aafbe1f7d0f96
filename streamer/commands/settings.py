"""Options from a file or the environment."""

from typer.core import TyperCommand


class SettingsCommand(TyperCommand):
    pass
