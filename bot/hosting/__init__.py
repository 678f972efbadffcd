"""What a host meets: the first run, the token, and the faults of connecting."""
