"""What the studies share: sampling, figures, tables and plots."""
