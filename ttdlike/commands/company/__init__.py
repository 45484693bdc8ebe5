"""The company's loan, and the rules that it plays by."""
