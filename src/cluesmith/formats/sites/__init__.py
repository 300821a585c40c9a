"""The formats of other puzzle sites and programs."""
