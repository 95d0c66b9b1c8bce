"""Errors that a user can act on. Each message names the cause and the next step."""


class HouseAssetsError(Exception):
    """Shown as a message, without a traceback."""

    exit_status = 1


class UsageError(HouseAssetsError):
    """A mistake in a command or in config.toml."""

    exit_status = 2


class NewerFormatError(HouseAssetsError):
    """A later release wrote this file."""

    def __init__(self, path: object, found: int, known: int) -> None:
        super().__init__(
            f"{path} was written by a newer release (format {found}; this one reads up to "
            f"{known}). Upgrade house-assets to open it."
        )
