"""CSV in; JSON, CSV and Markdown out."""
