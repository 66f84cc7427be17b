"""How the characters have grown, worked out from the ledger."""
