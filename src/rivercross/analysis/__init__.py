"""What there is to know about a puzzle: its counts, how textbook searches meet it, and its graph."""
