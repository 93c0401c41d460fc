"""The old place of `shown`."""

from hackenbush.course.lessons.lesson import shown

__all__ = ["shown"]
