"""GRF files: `loader` reads road types from them, and `compiler` makes them from TOML."""
