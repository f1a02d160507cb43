"""The frozen values that the rules take and give."""

import tomllib
from importlib.resources import files
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.refusal import Refused


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def stored(self) -> dict[str, Any]:
        """As a row or a file holds it."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def choose(self, field: str, value: object) -> Self:
        """A copy with one field set from what a person typed or tapped."""
        label = field.replace("_", " ")
        if field not in type(self).model_fields:
            raise Refused(f"There is no choice called “{label}” here.")
        try:
            return self.model_validate({**self.model_dump(), field: value})
        except ValidationError as error:
            problem = error.errors()[0]["msg"].removeprefix("Input ").removeprefix("String ")
            raise Refused(f"{label.capitalize()}: {problem}.") from None


class Named(Frozen):
    """A piece of content. Whatever refers to it stores its id, so it can be renamed."""

    id: Annotated[str, Field(pattern=r"^[a-z0-9-]+$")]
    name: str
    summary: str = ""

    @property
    def words(self) -> str:
        """Those by which it is found, besides its name."""
        return self.summary


def read_data(package: str, name: str) -> dict[str, Any]:
    """One of a game's `data/*.toml` files."""
    return tomllib.loads(files(package).joinpath("data", f"{name}.toml").read_text(encoding="utf-8"))
