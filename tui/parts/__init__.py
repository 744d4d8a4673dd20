"""How a terminal draws the parts that any game may use."""
