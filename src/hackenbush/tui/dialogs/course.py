"""The player's way through the course: the campaign's stages and the lessons."""

from collections.abc import Iterator
from pathlib import Path

from textual.content import Content

from hackenbush.analysis.words import star_text
from hackenbush.config import paths
from hackenbush.course.campaign import CHAPTERS, STAGES
from hackenbush.course.lessons import (
    COURSE,
    bundled_lesson,
    lesson_files,
    lesson_id_of,
    read_lesson,
)
from hackenbush.course.lessons.lesson import Lesson, shown
from hackenbush.i18n import _, in_language
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.tui.dialogs.base import ListDialog, PreviewDialog
from hackenbush.tui.text import BAD, HEADING, KEY, QUIET, fitted, styled


class CampaignDialog(PreviewDialog[int, int]):
    """Lists the stages with their stars. Its result is a stage's index."""

    DEFAULT_CSS = """
    CampaignDialog {
        & Menu { width: 34; }
        & #details { height: 1; }
    }
    """

    def __init__(self, at: int | None = None) -> None:
        """It opens on the stage `at`, or else on the player's next."""
        super().__init__(f"{_('Campaign')} · {self.app.progress.campaign_score}")
        self._at = at
        self.preview.remove_class("panel")

    def lines(self) -> Iterator[tuple[int | None, Content]]:
        for chapter in CHAPTERS:
            yield None, styled(in_language(chapter.title), HEADING)
            for stage in chapter.stages:
                index = STAGES.index(stage)
                title = fitted(styled(f"{index + 1:>2} {in_language(stage.title)}"), 28)
                stars = self.app.progress.stars[stage.id]
                yield index, title + styled(star_text(stars), KEY if stars else QUIET)

    def first_item(self) -> int | None:
        return self.app.progress.next_stage if self._at is None else self._at

    def describe(self, item: int) -> list[Content]:
        stage = STAGES[item]
        self.preview.show(stage.position, stage.position)
        return [styled(_("Opponent: {name}", name=stage.opponent), QUIET)]


class LessonsDialog(ListDialog[Path | str, Lesson]):
    """Lists the lesson files of the config folder, if it has any, and then the bundled course."""

    DEFAULT_CSS = "LessonsDialog #dialog { width: 60; height: 24; }"

    def __init__(self) -> None:
        super().__init__(_("Lessons"), choose=_("Open"))
        self._files = lesson_files(paths.lessons_folder())
        self._lessons: dict[Path | str, Lesson] = {name: bundled_lesson(name) for name in COURSE}
        self._errors: dict[Path | str, HackenbushError] = {}

    def on_mount(self) -> None:
        self.run_exclusive("read", self._read_files)

    def lines(self) -> Iterator[tuple[Path | str | None, Content]]:
        if self._files:
            yield None, styled(_("Added lessons"), HEADING)
            for path in self._files:
                yield path, self._file_line(path)
            yield None, styled(_("The course"), HEADING)
        for number, name in enumerate(COURSE, 1):
            yield name, self._line(self._lessons[name], f"{number:>2}. ")

    def first_item(self) -> Path | str | None:
        """Return the first lesson that is still to do."""
        done = self.app.progress.lessons
        to_do: list[Path | str] = [path for path in self._files if lesson_id_of(path) not in done]
        to_do += [name for name in COURSE if name not in done]
        return to_do[0] if to_do else None

    def describe(self, item: Path | str) -> list[Content]:
        if item in self._errors:
            raise self._errors[item]
        return []

    def choose(self, item: Path | str) -> None:
        if item in self._lessons:
            self.close(self._lessons[item])

    async def _read_files(self) -> None:
        # In another process, since a position such as value(…) can take seconds to read.
        for path in self._files:
            try:
                self._lessons[path] = await self.app.solver.call(read_lesson, path)
            except HackenbushError as error:
                self._errors[path] = error
            self.fill(at=self.menu.chosen)

    def _file_line(self, path: Path) -> Content:
        if path in self._lessons:
            return self._line(self._lessons[path])
        if path in self._errors:
            return styled(f" ✗ {excerpt(path.name)}", BAD)
        return styled(f"   {excerpt(path.name)}", QUIET)

    def _line(self, lesson: Lesson, number: str = "") -> Content:
        finished = self.app.progress.lessons
        mark = "✓" if lesson.id in finished else " "
        title = styled(f" {mark} {number}{excerpt(shown(lesson.title), 80)}")
        note = _("with hints") if finished.get(lesson.id) else ""
        return fitted(title, 42) + styled(note, QUIET)
