"""Commands become events, events become state; undo; what each role may see and do."""
