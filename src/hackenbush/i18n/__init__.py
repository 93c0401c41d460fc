"""The app's languages. English stands in the source; each other language has a catalogue."""

from hackenbush.i18n.translation import LANGUAGES, _, remark, say, set_language

__all__ = ["LANGUAGES", "_", "remark", "say", "set_language"]
