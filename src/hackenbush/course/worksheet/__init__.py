"""Worksheets: choosing exercises, putting them and their key on pages, and writing those out."""
