"""Monthly bills, accounts, news and scenario goals. Fares are collected in `transit.stops`."""
