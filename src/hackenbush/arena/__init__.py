"""Judging strategies: the contract that each must keep, and tournaments between them."""
