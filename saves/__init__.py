"""The sample campaigns that ship with the package."""
