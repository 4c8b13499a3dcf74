"""Guided exploration: the graph says where each episode starts, and an explorer does the rest."""
