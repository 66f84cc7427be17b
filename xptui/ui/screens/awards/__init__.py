"""The one wizard that ends a run. Each system adds its own steps."""
