import pytest_asyncio

from tests.lsp.editor import started


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_editor(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    async with started(home, home) as editor:
        yield editor


@pytest_asyncio.fixture(loop_scope="session")
async def editor(shared_editor, tmp_path):
    """One warm, trusting server for most tests, each in a folder of its own."""
    shared_editor.folder = tmp_path
    yield shared_editor
    for name in list(shared_editor.texts):
        shared_editor.close(name)
    shared_editor.configure()
    await shared_editor.outline("none.py")
    for log in (shared_editor.published, shared_editor.edits, shared_editor.client.messages):
        log.clear()
