"""One planned job: what it makes, from what, with which settings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

Inputs = str | Sequence[str] | Mapping[str, str]


@dataclass(frozen=True)
class Job:
    """Paths are relative to the study's output folder, except `reads`.

    The rule's function is called as `function(output, **inputs, **settings)`. `output` is an empty folder to
    fill; it is moved into place once the function has returned.
    """

    rule: str
    output: str
    """The folder that the job makes or, with `files`, the shared folder that it puts them in."""
    inputs: Mapping[str, Inputs] = field(default_factory=dict)
    """Other jobs' outputs, which reach the function as `Path`s, lists of them or dicts of them."""
    settings: Mapping[str, object] = field(default_factory=dict)
    """JSON values and `Settings`: only what the function reads, since any change reruns it."""
    reads: Sequence[str] = ()
    """Files from outside the workflow. The job reruns when the list or a file's content changes."""
    files: Sequence[str] = ()
    weight: float = 1.0
    """Scales the memory and time asked of a cluster, where the inputs' size doesn't tell them."""

    @property
    def name(self) -> str:
        """The value of the rule's `{name}` wildcard. A job that writes `files` has no wildcard."""
        return self.rule if self.files else PurePosixPath(self.output).name

    @property
    def key(self) -> str:
        """What the job's record is kept under. Any rule that makes the same folder shares the record."""
        return self.rule if self.files else self.output

    @property
    def outputs(self) -> list[str]:
        return [str(PurePosixPath(self.output, name)) for name in self.files] or [self.output]

    def input_paths(self) -> Iterator[str]:
        for given in self.inputs.values():
            if isinstance(given, str):
                yield given
            else:
                yield from given.values() if isinstance(given, Mapping) else given
