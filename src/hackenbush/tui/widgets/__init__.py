"""Widgets, which only draw and post messages."""
