"""Where a value comes from, in sentences that read alike on a screen and on paper."""

from hackenbush.analysis.explain.part import explain
from hackenbush.analysis.explain.text import UNSOLVED
from hackenbush.analysis.explain.whole import explain_whole

__all__ = ["UNSOLVED", "explain", "explain_whole"]
