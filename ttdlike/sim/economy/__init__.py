"""What a month brings: bills, accounts, news and the goals of a scenario."""
