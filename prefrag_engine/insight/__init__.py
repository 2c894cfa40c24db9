"""What an editor shows besides findings, as plain data."""
