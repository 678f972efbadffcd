"""A person's own data: handing it over, and deleting it everywhere."""
