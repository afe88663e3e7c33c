"""Mark a class's submissions, and write the marks and each student's feedback."""
