"""OrkFUDGE: a storyteller rolls for the party's Fana, which is spent on Fudge's ladder."""
