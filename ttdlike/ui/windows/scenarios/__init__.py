"""The campaign, and what shows, ends and designs a scenario."""
