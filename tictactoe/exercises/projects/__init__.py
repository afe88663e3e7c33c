"""How the projects on nine cells are judged."""
