"""What all sections of a study file have in common."""

from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from imispace.errors import suggest

T = TypeVar("T")


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Many = Annotated[list[T], BeforeValidator(_as_list)]
"""A list, for which a single value may stand."""

Axis = Annotated[list[T], BeforeValidator(_as_list), Field(min_length=1)]
"""One axis of a grid: every value is combined with every value of the other axes."""


class Settings(BaseModel):
    """A section of a study. A field's docstring becomes its entry in the reference page."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key '{key}'. {suggest(str(key), cls.model_fields)}")
        return given

    @classmethod
    def taken_from(cls, larger: BaseModel) -> Self:
        """Only this class's fields of a larger section, so that a job is rerun for nothing else."""
        return cls.model_validate(larger.model_dump(include=set(cls.model_fields)))
