"""How a command ends."""

CLEAN, FINDINGS_REMAIN, CANNOT_WORK, INTERRUPTED = 0, 1, 2, 130


class CommandError(Exception):
    """The tool cannot do its job. The message is printed, and the exit status is 2."""
