"""A file for each rule's explanation, so that a diagnostic's code can link to it with no network."""

from __future__ import annotations

import os
from functools import cache

from prefrag_engine.rules.registry import BY_CODE
from prefrag_kb.folders import cache_folder
from prefrag_lsp.cli.rule import explained
from prefrag_lsp.failures import FAILURES


@cache
def rule_page(code: str) -> str | None:
    """The page's URI, or None if it cannot be written."""
    entry = BY_CODE.get(code) or next((other for other in FAILURES if other.code == code), None)
    if entry is None:
        return None
    page = cache_folder() / "rules" / f"{code}.md"
    draft = page.with_suffix(f".{os.getpid()}.tmp")  # another server may be writing the same page
    try:
        page.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text("\n\n".join(explained(entry, markdown=True)).replace("###", "#", 1) + "\n", encoding="utf-8")
        os.replace(draft, page)
    except OSError:
        return None
    return page.absolute().as_uri()
