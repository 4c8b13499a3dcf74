"""Training the captioner. Nothing here is imported to caption an icon."""
