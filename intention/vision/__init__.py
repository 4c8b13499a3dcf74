"""What pictures say: the text on a screenshot, and what an icon stands for."""
