"""GRF files: `loader` reads road types and vehicles, and `sortd.compiler` writes them from TOML."""
