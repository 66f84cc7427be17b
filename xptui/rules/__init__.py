"""The rules of each system: pure and exact. Dice come in as arguments."""
