"""What the people at one campaign share beside its ledger."""
