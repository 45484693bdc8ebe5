"""One module per subject. Those with a `sheets()` function are found by the build."""
