"""Which screens open which: found from the target's side, so that little code is read."""
