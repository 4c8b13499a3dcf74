"""Results as text. Nothing here analyses anything."""
