"""The parts of `backline up`: a whole server on one machine."""


class CannotRunError(Exception):
    """Something that a command needs is missing or has failed. The message says what to do."""
