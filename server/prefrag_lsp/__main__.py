"""`python -m prefrag_lsp` is the `prefrag-lsp` command."""

from prefrag_lsp.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
