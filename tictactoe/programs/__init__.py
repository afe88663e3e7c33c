"""Find, build, run and read a handed-in program, for the same judge as a function."""
