"""The driver of pytest and unittest."""
