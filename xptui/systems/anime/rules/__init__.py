"""The Official Anime RPG: exp as a currency, spent in the middle of a fight or saved for good."""
