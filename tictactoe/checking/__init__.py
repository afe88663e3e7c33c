"""The four rules, one judge, the verdict and its words."""
