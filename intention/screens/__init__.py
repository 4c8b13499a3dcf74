"""Screens as they were recorded."""
