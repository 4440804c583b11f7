"""The errors a user can cause. Commands print these without a traceback."""


class MwpError(ValueError):
    """Base of every error whose message is written for the user."""


class EquationError(MwpError):
    """An equation cannot be read or solved."""


class ProblemError(MwpError):
    """A problem's text or answer cannot be used."""


class DataError(MwpError):
    """A data file is missing, damaged or ambiguous."""


class ConfigError(MwpError):
    """A setting is out of range, or does not go with another."""


class RunError(MwpError):
    """A run folder or checkpoint cannot be read or written."""
