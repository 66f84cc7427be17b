"""What a sheet, a list or a form shows, as plain data that a terminal or a browser can draw."""
