"""Moved to `graph.py`."""

from hackenbush.rules.graph import Joints as Joints
