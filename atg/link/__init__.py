"""Linking: facts about single files become screens, handlers and transitions."""
