"""What a learner works through: lessons, the campaign, puzzles, worksheets and the record."""
