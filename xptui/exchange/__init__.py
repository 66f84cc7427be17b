"""CSV and workbooks in; those, JSON, Markdown and HTML out."""
