"""The checks of the projects, apart from the Connect Four tasks in bigger_games."""
