"""One module of exercises and questions for each notebook."""
