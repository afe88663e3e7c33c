"""How the projects are judged, apart from Connect Four's tasks in bigger_games."""
