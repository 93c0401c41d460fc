"""The list of lessons."""

from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from hackenbush.config import paths
from hackenbush.course.lessons import (
    COURSE,
    bundled_lesson,
    lesson_files,
    lesson_id_of,
    read_lesson,
)
from hackenbush.course.lessons.display import shown
from hackenbush.course.lessons.lesson import Lesson
from hackenbush.i18n import _, translate
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import BAD, QUIET, fitted, styled
from hackenbush.tui.widgets.inputs import Menu
from hackenbush.tui.widgets.prose import Prose


class LessonsDialog(Dialog[Lesson]):
    """Lists the lessons of the config folder, if it has any, and then the bundled course."""

    DEFAULT_CSS = """
    LessonsDialog {
        & #dialog { width: 60; height: 24; }
        & Menu { max-height: 100%; height: 1fr; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.heading = _("Lessons")
        self._files = lesson_files(paths.lessons_folder())
        self._read: dict[Path, Lesson | HackenbushError] = {}
        self._menu: Menu[Path | str] = Menu()
        self._error = Prose()

    def compose_body(self) -> ComposeResult:
        yield from (self._menu, self._error)

    def on_mount(self) -> None:
        done = self.app.progress.lessons
        keys = {lesson_id_of(path): path for path in self._files} | {name: name for name in COURSE}
        self._fill(at=next((key for name, key in keys.items() if name not in done), None))
        self.set_footer(choose=_("Open"), back=_("Close"))
        self.run_exclusive("read", self._read_files)

    def on_option_list_option_highlighted(self) -> None:
        chosen = self._chosen()
        if isinstance(chosen, HackenbushError):
            self._error.show(styled(translate(chosen), BAD))
        else:
            self._error.show()

    def action_choose(self) -> None:
        if isinstance(chosen := self._chosen(), Lesson):
            self.close(chosen)

    def _chosen(self) -> Lesson | HackenbushError | None:
        key = self._menu.chosen
        if isinstance(key, Path):
            return self._read.get(key)
        return bundled_lesson(key) if key else None

    async def _read_files(self) -> None:
        # In another process, since a position such as value(…) can take seconds to read.
        for path in self._files:
            try:
                self._read[path] = await self.app.solver.call(read_lesson, path)
            except HackenbushError as error:
                self._read[path] = error
            self._fill(at=self._menu.chosen)

    def _fill(self, at: Path | str | None) -> None:
        lines: list[tuple[Path | str | None, Content]] = []
        if self._files:
            lines.append((None, styled(_("Added lessons"), "bold $primary")))
            lines += [(path, self._file_line(path)) for path in self._files]
            lines.append((None, styled(_("The course"), "bold $primary")))
        for number, lesson_id in enumerate(COURSE, 1):
            lines.append((lesson_id, self._line(bundled_lesson(lesson_id), f"{number:>2}. ")))
        self._menu.fill(lines, at=at)

    def _file_line(self, path: Path) -> Content:
        found = self._read.get(path)
        if isinstance(found, Lesson):
            return self._line(found)
        return styled(f" {'✗' if found else ' '} {excerpt(path.name)}", BAD if found else QUIET)

    def _line(self, lesson: Lesson, number: str = "") -> Content:
        hinted = self.app.progress.lessons.get(lesson.id)
        title = f" {' ' if hinted is None else '✓'} {number}{excerpt(shown(lesson.title), 80)}"
        return fitted(styled(title), 42) + styled(_("with hints") if hinted else "", QUIET)
