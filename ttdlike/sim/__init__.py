"""What time does: traffic, lines, citizens and money."""
