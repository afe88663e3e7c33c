"""One module of exercises for each lesson, and the marking of an answer."""
