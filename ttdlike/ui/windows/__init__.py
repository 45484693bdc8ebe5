"""One module for each window. A window describes itself afresh every frame."""
