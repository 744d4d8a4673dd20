"""Life Style: a candidate secretly ranks four pictures, and the others guess the order."""
