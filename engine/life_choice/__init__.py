"""Life Choice: a road game about food, risk and kindness after the end of the world."""
