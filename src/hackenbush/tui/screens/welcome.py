"""What the game screen offers until its first move."""

from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from textual.content import Content
from textual.events import Click

from hackenbush.i18n import _, in_language, translate
from hackenbush.tui.screens.board_screen import BoardScreen
from hackenbush.tui.text import KEY, QUIET, divider, fitted, spread, styled, tagged, wrapped
from hackenbush.tui.widgets.prose import Prose

if TYPE_CHECKING:
    from hackenbush.course.bookmarks import Bookmark
    from hackenbush.course.progress import Progress

MAX_OFFERS = 4
_MIN_OFFERS = 3


class Offer(NamedTuple):
    """An action of the game screen, with its title and a line about it."""

    action: str
    title: str
    note: str


class Welcome(Prose):
    """Offers a newcomer the first lesson, and others what they left off and a rated game."""

    DEFAULT_CSS = "Welcome { height: 1fr; }"

    def __init__(self, screen: BoardScreen[Any]) -> None:
        super().__init__(classes="panel -active")
        self._screen = screen
        self._offers: list[Offer] | None = None
        self.bookmark: Bookmark | None = None
        """The place that the first offer goes back to, if it does."""

    @property
    def offers(self) -> list[Offer]:
        if self._offers is None:
            self.reload()
        return self._offers or []

    def reload(self) -> None:
        """Read the player's record. The first paint does not wait for this."""
        progress = self._screen.app.progress
        self.bookmark = self._screen.app.bookmarks.to_offer(besides=self._screen.bookmark())
        is_new = progress.is_empty and not self.bookmark
        self.border_title = _("New here?") if is_new else _("Welcome back")
        self._offers = _offers_for(progress, self.bookmark)[:MAX_OFFERS]
        self.refresh()

    def on_click(self, event: Click) -> None:
        if "action" in event.style.meta:
            self._screen.app.go(event.style.meta["action"])

    def lines(self, width: int) -> list[Content]:
        if self._offers is None:
            return []
        height = self.size.height
        touch = self._screen.app.touch
        room = height // 3 if touch else (height - 1) // 2
        offers = self._offers[: max(room, _MIN_OFFERS)]
        if touch:
            return [line for offer in offers for line in _finger_high(offer, width)]
        roomy = height >= 3 * len(offers) + 2
        lines = []
        for number, offer in enumerate(offers, 1):
            key = styled(f"{self._screen.key_for(f'offer({number})')} ", KEY)
            for line in (key + styled(offer.title, "bold"), styled(f"  {offer.note}", QUIET)):
                lines.append(tagged(fitted(line, width), action=offer.action))
            if roomy:
                lines.append(Content())
        if not roomy and height > len(lines) + 2:
            lines.append(Content())
        menu_key = self._screen.key_for("menu")
        if menu_key:
            line = styled(f"{menu_key} ", KEY) + _("All the rest")
            lines.append(tagged(line, action="menu"))
        if self._screen.is_cramped:
            return lines
        return lines + wrapped(styled(_("Or just play this board."), QUIET), width)


def _finger_high(offer: Offer, width: int) -> list[Content]:
    title = spread(styled(offer.title, "bold"), styled("›", KEY), width)
    lines = [title, fitted(styled(offer.note, QUIET), width), divider(width)]
    return [tagged(line, action=offer.action) for line in lines]


def _offers_for(progress: "Progress", bookmark: "Bookmark | None") -> list[Offer]:
    resume = _resume_offer(bookmark)
    stage = None if bookmark and bookmark.kind == "stage" else _stage_offer(progress)
    daily = _daily_offer(progress)
    if progress.is_empty:
        learn = Offer("lesson('rules')", _("Learn to play"), _("It takes two minutes."))
        offers = [resume or learn, stage, daily]
    else:
        due = len(progress.misses.due(date.today()))
        offers = [
            resume,
            _rated_offer("rated_game", _("Rated game"), progress.rated_games.rating),
            Offer("missed", _("Your misses"), _("{count} due", count=due)) if due else None,
            daily,
            stage,
        ]
        # The lesson's file is read only if there may be room for its title.
        if sum(map(bool, offers)) <= MAX_OFFERS:
            offers.append(_lesson_offer(progress))
        offers.append(_rated_offer("puzzles", _("Rated puzzles"), progress.rating))
    repeated = bookmark.action if bookmark else None
    return [offer for offer in offers if offer and offer.action != repeated]


def _resume_offer(bookmark: "Bookmark | None") -> Offer | None:
    words = bookmark.offer() if bookmark else None
    if words is None:
        return None
    title, note = (text if isinstance(text, str) else translate(text) for text in words)
    return Offer("resume", title, note)


def _rated_offer(action: str, title: str, rating: float) -> Offer:
    return Offer(action, title, _("Your rating {rating}", rating=round(rating)))


def _daily_offer(progress: "Progress") -> Offer | None:
    today = date.today()
    if progress.solved_daily(today):
        return None
    streak = progress.streak(today)
    note = _("Keep your streak: {count}", count=streak) if streak else _("A new one every day.")
    return Offer("daily", _("Today's puzzle"), note)


def _lesson_offer(progress: "Progress") -> Offer | None:
    from hackenbush.course.lessons import COURSE, bundled_lesson

    to_do = next((lesson_id for lesson_id in COURSE if lesson_id not in progress.lessons), None)
    if to_do is None:
        return None
    title = in_language(bundled_lesson(to_do).title)
    return Offer(f"lesson({to_do!r})", _("Next lesson"), title)


def _stage_offer(progress: "Progress") -> Offer | None:
    """Offer the next stage. In place of the first, someone who is past it gets the whole list."""
    from hackenbush.course.campaign import STAGES

    index = progress.next_stage
    if index is None:
        return None
    has_won = any(results[True] for results in progress.games.values())
    is_past_first = has_won or progress.stars or progress.rated_solved or progress.lessons_done > 1
    if index == 0 and is_past_first:
        return Offer("campaign", _("Campaign"), progress.campaign_score)
    title = _("Campaign, stage {number}", number=index + 1)
    return Offer(f"stage({index})", title, in_language(STAGES[index].title))
