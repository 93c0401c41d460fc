"""A game that is being played: who plays each side, asking them for moves, and saving it."""

from hackenbush.play.match import Live, Match, MatchEvent, MatchSetup
from hackenbush.play.participants import Bot, Friend, Participant, Person

__all__ = ["Bot", "Friend", "Live", "Match", "MatchEvent", "MatchSetup", "Participant", "Person"]
