"""What a host can set, from the environment or a .env file."""

import io
import os
from pathlib import Path
from typing import Annotated, Literal

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _expanded(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError(f"{path.parts[0]} is nobody's home folder") from None


ExpandedPath = Annotated[Path, AfterValidator(_expanded)]


class Settings(BaseSettings):
    """These are read from the environment and .env. All but the token have WOUNDKEEPER_ before their names."""

    model_config = SettingsConfigDict(
        env_prefix="WOUNDKEEPER_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        validate_by_name=True,
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: ExpandedPath = Field(
        default_factory=lambda: user_data_path("woundkeeper", False) / "woundkeeper.db"
    )
    commands_per_minute: int = Field(120, ge=0)
    backups: ExpandedPath | None = None
    backups_kept: int = Field(7, ge=0)
    mib_per_server: int = Field(500, ge=0)  # How much one server may store. 0 is no limit.
    shards: int = Field(0, ge=0)  # 0: as many as Discord recommends.
    message_content: bool = False  # Read messages, so that one with a prefix becomes a post.
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @property
    def backup_folder(self) -> Path:
        return self.backups or self.database.parent / "backups"

    def doubts(self) -> list[str]:
        """List what is allowed, but is probably a slip."""
        text = _dotenv_text()
        found = []
        for number in _stray_lines(text):
            found.append(f"Line {number} of .env isn't NAME=value, and is ignored.")

        known = {f"WOUNDKEEPER_{name.upper()}" for name in type(self).model_fields}
        in_dotenv = dotenv_values(stream=io.StringIO(text))
        given = {name.upper() for name in (*os.environ, *in_dotenv)}
        for name in sorted(given - known):
            if name.startswith("WOUNDKEEPER_"):
                found.append(f"{name} is no setting, and is ignored.")

        for place in (self.database, self.backups):
            if "$" in str(place):
                found.append(f"{place} is used as it is written. For the home folder, write ~.")
        return found


def _dotenv_text() -> str:
    if os.path.isfile(".env") and os.access(".env", os.R_OK):  # noqa: PTH113 (Path's may raise)
        return Path(".env").read_text(encoding="utf-8-sig")
    return ""


def _stray_lines(text: str) -> list[int]:
    """Give the number of each line that is neither a comment nor a setting. No setting takes two lines."""
    strays = []
    for number, line in enumerate(text.splitlines(), 1):
        is_blank = not line.partition("#")[0].strip()
        if not is_blank and not dotenv_values(stream=io.StringIO(line)):
            strays.append(number)
    return strays
