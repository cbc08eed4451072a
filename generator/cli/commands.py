"""Lists the commands, and makes the typer application that runs them."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from generator.version import VERSION

_MODULES = {
    "list": "listing",
    "new": "new",
    "build": "build",
    "check": "check",
    "preview": "preview",
    "edit": "edit",
    "pull": "pull",
    "translate": "translate",
    "stats": "stats",
    "schema": "schema",
    "calibrate": "calibrate",
    "printed": "printed",
    "export": "export",
    "release": "release",
}
"""Each command's file in this folder, which has its `command` and its `EXAMPLES`."""


class _WithoutPythonTypes:
    """Keeps types such as <bool> and <str> out of the help, where typer puts them beside switches and arguments."""

    def format_help(self, context: Any, formatter: Any) -> None:
        for parameter in context.command.get_params(context):
            if isinstance(parameter, TyperArgument) or parameter.is_flag:
                parameter.display_type_rich = lambda ctx: None
        super().format_help(context, formatter)  # type: ignore[misc]


class _Command(_WithoutPythonTypes, TyperCommand): ...


class _Group(_WithoutPythonTypes, TyperGroup): ...


def application(asked: str | None = None) -> typer.Typer:
    """Every command, unless `asked` names one: typer works out the parameters of all that it is given."""
    names = [name for name in _MODULES if name == asked] or list(_MODULES)
    whole = asked not in _MODULES
    app = typer.Typer(
        name="printplay",
        cls=_Group,
        no_args_is_help=True,
        # These can only come before a command, and having them makes typer load pydantic just to show its help.
        add_completion=whole,
        add_help_option=whole,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog="Start with: printplay list, then printplay build GAME",
    )
    app.callback()(_root)
    for name in names:
        module = import_module(f"generator.cli.{_MODULES[name]}")
        app.command(name, cls=_Command, epilog=module.EXAMPLES)(module.command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"printplay {VERSION}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version and exit.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Print-and-play games from TOML, SVG and Markdown: cards, score sheets and rulebooks."""
