"""Front ends: each language becomes the IR."""
