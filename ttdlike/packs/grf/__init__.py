"""GRF files: `loader` reads road types and vehicles, and `compiler` makes them from TOML."""
