"""Findings as users get them: after their settings, suppression comments and baseline."""
