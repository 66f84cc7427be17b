"""Skills that rise by tenths on d100 rolls, earned by training and by play."""
