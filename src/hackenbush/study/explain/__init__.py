"""Where a value comes from, in sentences that read alike on a screen and on paper."""

from hackenbush.study.explain.part import explain
from hackenbush.study.explain.text import UNSOLVED
from hackenbush.study.explain.whole import explain_whole

__all__ = ["UNSOLVED", "explain", "explain_whole"]
