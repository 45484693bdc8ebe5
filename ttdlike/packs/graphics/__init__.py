"""Sprite sheets from any kind of pack, and the chains that choose among them."""
