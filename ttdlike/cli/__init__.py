"""Arguments, exit codes and reports."""
