"""`printplay edit` is the preview's page with editing on."""

from pathlib import Path
from urllib.parse import urlencode

from generator.cli import arguments
from generator.cli.preview import NoOpenSwitch, PortOption, exit_at_once, named_or_here, run_until_stopped

EXAMPLES = """Examples:

printplay edit

printplay edit my-game --port 9000 --no-open"""


def command(game: arguments.GameArgument = None, port: PortOption = None, no_open: NoOpenSwitch = False) -> None:
    """Make or change a game in your browser. Every change is saved in its files."""
    from generator.editing.folder import EditedFolder
    from generator.web import PreviewSession, listen, serve
    from generator.web.editor.routes import EditorRoutes

    session, start = PreviewSession(named_or_here(game), Path.cwd()), {}
    # A bundled game is never changed, so the page opens at starting house rules for it.
    if session.name and EditedFolder(Path(session.target(None)).parent).bundled:
        session, start = PreviewSession(None, Path.cwd()), {"base": session.name}
    editor = EditorRoutes(session)
    url = serve(session, listen(port), editor.routes())
    run_until_stopped(session, "editor", f"{url}#{urlencode({'token': editor.token, **start})}", no_open=no_open)
    editor.close()
    exit_at_once()
