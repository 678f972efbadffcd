"""What is done with a whole game: using powers, handing things over, tactics and looking rules up."""
