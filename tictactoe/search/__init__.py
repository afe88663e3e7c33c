"""Game-tree searches: minimax, alpha-beta, the m×n solver and Monte Carlo tree search."""
