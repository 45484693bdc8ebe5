"""Road vehicles: their properties and callbacks, and the models and pictures made of them."""
