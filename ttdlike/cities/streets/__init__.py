"""Fits real streets to the grid."""
