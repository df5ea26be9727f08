"""The browser game: a puzzle's tables, the page that plays them, and the local server."""
