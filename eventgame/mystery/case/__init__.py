"""What a case is: the floor plan, the people and their claims, and the file that holds them."""
