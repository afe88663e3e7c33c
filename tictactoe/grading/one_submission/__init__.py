"""Mark one submission."""
