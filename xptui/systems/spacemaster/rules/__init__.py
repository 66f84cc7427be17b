"""SpaceMaster: levels earned by XP, and courses of study that trade time for XP or ranks."""
