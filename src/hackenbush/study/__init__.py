"""Understanding a position: evaluations, explanations, review, lessons, puzzles, editing."""
