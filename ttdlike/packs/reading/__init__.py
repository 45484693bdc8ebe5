"""What the readers of every kind of pack share."""
