"""How drivers behave in one step: the kernels, and the records that they share."""
