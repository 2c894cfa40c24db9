import asyncio

import pytest

from prefrag_kb.folders import cache_folder
from tests.kb.helpers import PROGRAM, real_library
from tests.lsp.editor import PATIENCE, started, until


async def test_the_server_reports_at_once_and_adds_patterns_when_they_are_ready(tmp_path):
    real_library().warm_up()
    (tmp_path / "cache").mkdir()
    try:
        (tmp_path / "cache" / "prefrag-lsp").symlink_to(cache_folder())
    except OSError:
        pytest.skip("symbolic links cannot be made here")
    async with started(tmp_path, tmp_path, retrieval=True) as editor:
        editor.write("talks.py", PROGRAM.replace("Or(cleo == 1, cleo == 2)", "cleo == 1 or cleo == 2"))
        editor.open("talks.py")
        await until(lambda: editor.alarms("talks.py") == ["python-and-or"])
        async with asyncio.timeout(PATIENCE):
            while "from the knowledge base" not in (await editor.hover("talks.py", "cleo == 1 or") or ""):
                await asyncio.sleep(0.2)
