"""The ledger: its pages, their replay, undo, and its entries in words."""
