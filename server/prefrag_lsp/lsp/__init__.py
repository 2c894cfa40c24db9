"""The language server. `server.serve()` is its entry."""
