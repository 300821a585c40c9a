"""What every reader shares: lines, cells, tables, keys and results."""
