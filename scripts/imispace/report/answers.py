"""Which space to use for each relation, and which tree model, in plain sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from imispace.evaluation.relations import OVERALL
from imispace.report.results import Benchmark, Row, Treebank
from imispace.report.wording import counted, interval, listed, percent, score


@dataclass(frozen=True)
class Answer:
    benchmark: Benchmark
    subject: str
    """A relation, or a scale of ratings."""
    rated: bool
    best: Row
    tied: list[Row]
    """The spaces that can't be told from the best."""
    behind: list[Row]

    @property
    def measure(self) -> str:
        """The column of the rows that holds the score."""
        return "spearman" if self.rated else "r_ave"

    @property
    def sentence(self) -> str:
        if not (self.tied or self.behind):
            return "There is no other space to compare it with."
        if not self.tied:
            lead = self.best[self.measure] - self.behind[0][self.measure]
            return f"Use it: it is clearly ahead of every other space, by {score(lead)} or more."
        if not self.behind:
            return "No winner: on these pairs, no other space can be told from it."
        return f"The best choice, but {counted(len(self.tied), 'other space')} cannot be told from it."

    @property
    def line(self) -> str:
        """The whole answer, for the terminal."""
        best, rivals = self.best, listed([row["label"] for row in self.tied], 2)
        purpose = self.subject if self.subject == OVERALL else f"for {self.subject}"
        standing = "clearly ahead" if self.behind else "the only space"
        return (
            f"Best {purpose} on {self.benchmark.title}: {best['label']}, {'Spearman' if self.rated else 'R_ave'} "
            f"{score(best[self.measure])} ({interval(best['ci_low'], best['ci_high'])}); "
            f"{f'cannot be told from {rivals}' if rivals else standing}."
        )


def for_relations(benchmark: Benchmark, relations: Iterable[str]) -> list[Answer]:
    answers = []
    for relation in relations:
        best, *others = benchmark.scores[relation]
        tied, behind = ([row for row in others if row["tied_with_best"] is side] for side in (True, False))
        answers.append(Answer(benchmark, relation, False, best, tied, behind))
    return answers


def for_ratings(benchmark: Benchmark) -> list[Answer]:
    """Correlations have no paired test, so any space whose interval overlaps the best one's is a rival."""
    answers = []
    for scale, (best, *others) in benchmark.ratings.items():
        tied = [row for row in others if row["ci_high"] >= best["ci_low"]]
        behind = [row for row in others if row["ci_high"] < best["ci_low"]]
        answers.append(Answer(benchmark, f"rated {scale}", True, best, tied, behind))
    return answers


def headline_answers(benchmarks: Sequence[Benchmark]) -> list[Answer]:
    answers = [answer for each in benchmarks for answer in for_relations(each, each.headlines)]
    return answers + [answer for each in benchmarks for answer in for_ratings(each)]


def tree_answer(treebank: Treebank) -> str:
    best, *others = treebank.models
    spread = f" ± {percent(best['test_root_sd'])}" if best["test_root_sd"] is not None else ""
    chosen = ", the best tree model on the development set," if others else ""
    sentences = counted(treebank.description["sizes"]["test"], "test sentence")
    return (
        f"On {treebank.title}, {best['name']}{chosen} gets {percent(best['test_root'])}{spread}% of {sentences} "
        f"right; the n-gram baseline gets {percent(treebank.baseline['test_root'])}%."
    )
