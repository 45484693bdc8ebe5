"""Citizens: where they live and work, when they set out, and how they travel."""
