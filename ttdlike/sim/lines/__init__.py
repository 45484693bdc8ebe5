"""Where each line goes: its itinerary, its circuit, and what stops it from running."""
