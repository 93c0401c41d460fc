"""The list of the campaign's stages."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from hackenbush.analysis.words import star_text
from hackenbush.course.campaign import STAGES
from hackenbush.i18n import _, translate
from hackenbush.tui.board.board import Board
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import KEY, QUIET, fitted, styled
from hackenbush.tui.widgets.inputs import Menu
from hackenbush.tui.widgets.prose import Prose


class CampaignDialog(Dialog[int]):
    """Lists the stages with their stars, beside a picture. Its result is a stage's index."""

    DEFAULT_CSS = """
    CampaignDialog {
        & #dialog { width: 100%; height: 100%; max-width: 130; max-height: 44; }
        & Menu { width: 34; height: 100%; max-height: 100%; }
        & Board { margin-left: 1; }
        & Prose { height: 1; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.heading = f"{_('Campaign')} · {self.app.progress.campaign_score}"
        self._menu: Menu[int] = Menu()
        self._board = Board()
        self._board.remove_class("panel")
        self._about = Prose()

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._menu, self._board, id="body")
        yield self._about

    def on_mount(self) -> None:
        stars = self.app.progress.stars
        lines: list[tuple[int | None, Content]] = []
        for index, stage in enumerate(STAGES):
            if index == 0 or stage.chapter != STAGES[index - 1].chapter:
                lines.append((None, styled(translate(stage.chapter), "bold $primary")))
            title = fitted(styled(f"{index + 1:>2} {translate(stage.title)}"), 28)
            won = stars[stage.id]
            lines.append((index, title + styled(star_text(won), KEY if won else QUIET)))
        self._menu.fill(lines, at=self.app.progress.next_stage or 0)
        self.set_footer(choose=_("Play"), back=_("Close"))

    def on_option_list_option_highlighted(self) -> None:
        if self._menu.chosen is not None:
            stage = STAGES[self._menu.chosen]
            self._board.show(stage.position, stage.position)
            self._about.show(styled(_("Opponent: {name}", name=stage.opponent), QUIET))

    def action_choose(self) -> None:
        if self._menu.chosen is not None:
            self.close(self._menu.chosen)
