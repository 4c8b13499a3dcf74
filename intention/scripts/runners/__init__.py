"""Test frameworks: which functions are tests, and what runs before them."""
