"""Judging strategies: the contract that each must keep, the exam, and contests."""
