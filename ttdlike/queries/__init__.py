"""Questions that change nothing, shared by windows, reports and rivals."""
