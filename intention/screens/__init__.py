"""Screens as they were recorded."""

RECORD_AGAIN = "run it again with --atg-record"
