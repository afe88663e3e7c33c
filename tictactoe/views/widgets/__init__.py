"""Interactive boards and controls, made with ipywidgets."""
