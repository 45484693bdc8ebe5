"""Readers for GRF files and sprite sheets."""
