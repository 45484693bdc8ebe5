"""Windows that show the network as a whole, and why people do not ride it."""
