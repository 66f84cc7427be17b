"""The four views of growth: one trait, one character, the party, and the pace of awards."""
