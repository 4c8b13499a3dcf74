"""Readers that turn each file of an app into facts."""
