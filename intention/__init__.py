"""Appium tests and what they mean."""
