"""Asking a guest for the name under which to download their record."""

import re

from textual.app import ComposeResult

from hackenbush.i18n import _
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import BAD, QUIET, styled
from hackenbush.tui.widgets.inputs import Field
from hackenbush.tui.widgets.prose import Prose

_MAX_NAME_LENGTH = 60
# Some system or other refuses each of these in a file's name.
_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]')


class DownloadDialog(Dialog[str]):
    """Asks for the guest's name. Its result is that name, made fit for a file."""

    DEFAULT_CSS = """
    DownloadDialog {
        & #dialog { width: 60; }
        & Field { margin: 1 0; }
        & #message { height: 2; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.heading = _("Download your record")
        self._name_field = Field(_("Your name"))
        self._name_field.input.max_length = _MAX_NAME_LENGTH
        note = _("The file is named after you, so that a teacher can tell whose it is.")
        self._message = Prose(styled(note, QUIET), id="message")

    def compose_body(self) -> ComposeResult:
        yield from (self._name_field, self._message)

    def on_mount(self) -> None:
        self.set_footer(choose=_("Download"), back=_("Cancel"))

    def action_choose(self) -> None:
        if name := _NOT_IN_A_FILE_NAME.sub("-", self._name_field.input.value).strip(" ."):
            self.close(name)
        else:
            self._message.show(styled(_("Type your name first."), BAD))
