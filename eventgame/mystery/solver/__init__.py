"""Two independent solvers, one exhaustive and one that reasons as a player does, and the gate that compares them."""
