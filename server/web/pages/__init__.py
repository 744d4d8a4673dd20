"""Each kind of page, as a function from what is shown to the parts in each region."""
