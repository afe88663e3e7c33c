"""The four rules, one judge, and the evidence for a verdict."""
