"""After each kind of change: just the right jobs run, and the tables are those of a fresh run."""

import os
import shutil

import pytest

from workflow.helpers import CHECKOUT, assert_same_tables, jobs_in, tree_study, word_study

SMALL, LARGE = "news-sw5-raw-svd10", "news-sw5-raw-svd20"
TABLES = {"Writing the tables of spaces"}
SCORING = {f"Scoring {SMALL}", f"Scoring {LARGE}", *TABLES}
MATCHING = {"Matching pairs to the common vocabulary", *SCORING}
FACTORISING = {"Factorising news-sw5-raw-svd", f"Making {SMALL}", f"Making {LARGE}", *SCORING}
GATHERING = {"Choosing the vocabulary of news", "Writing the table of corpora", *MATCHING, *FACTORISING}
VOCABULARY = {"Counting news-sw5-raw", *GATHERING}
TOKENISING = {"Tokenising news-0", *VOCABULARY}


def changed(**changes):
    """`word_study` with top-level keys replaced; `news` and `grid` are merged into its corpus and grid."""
    study = word_study()
    study["corpora"]["news"] |= changes.pop("news", {})
    study["spaces"][0] |= changes.pop("grid", {})
    return study | changes


def space_jobs(*names):
    return {f"{verb} {name}" for name in names for verb in ("Making", "Scoring")} | TABLES


def assert_reruns(folder, expected, *arguments):
    assert jobs_in(folder.run("evaluate", *arguments)) == expected
    assert_same_tables(folder / "results", folder.fresh(), tolerance=0.001)


SETTINGS = {
    "new benchmark": (
        changed(benchmarks={"pairs": {"path": "pairs.csv"}, "half": {"path": "pairs.csv", "half": "dev"}}),
        {"Reading benchmark half", *MATCHING},
    ),
    "new dimension": (changed(grid={"dimensions": [5, 10, 20]}), space_jobs("news-sw5-raw-svd5")),
    "new largest dimension": (
        changed(grid={"dimensions": [10, 20, 30]}),
        FACTORISING | space_jobs("news-sw5-raw-svd30"),
    ),
    "new matrix": (
        changed(spaces=[*word_study()["spaces"], {"corpus": "news", "matrix": "tf"}]),
        {"Counting news-tf-raw", *space_jobs("news-tf-raw-none")},
    ),
    "space taken out": (changed(grid={"dimensions": 20}), TABLES),
    "min_count": (changed(news={"min_count": 3}), VOCABULARY),
    "tokenizer": (changed(news={"tokenizer": "unidic"}), TOKENISING),
    "seed": (changed(seed=1), FACTORISING),
}


@pytest.mark.parametrize("case", SETTINGS)
def test_a_changed_study(scored, case):
    study, expected = SETTINGS[case]
    scored.write(study)
    assert_reruns(scored, expected)


def test_more_shards_and_cores_give_the_same_tables(scored):
    before = shutil.copytree(scored / "results", scored / "before")
    scored.write(changed(news={"shards": 2}))
    sharded = {"Tokenising news-0", "Tokenising news-1", "Counting news-sw5-raw-0", "Counting news-sw5-raw-1"}
    assert_reruns(
        scored, sharded | GATHERING | {"Gathering news-sw5-raw"}, "--cores", "4", "--benchmark-extended"
    )
    assert_same_tables(scored / "results", before, tolerance=0.001)
    for job, threads in {"factorise/news-sw5-raw-svd": "4", f"rank_pairs/{SMALL}": "2"}.items():
        header, row = (scored / f"results/benchmarks/{job}.tsv").read_text().splitlines()
        assert dict(zip(header.split("\t"), row.split("\t"), strict=True))["threads"] == threads


def test_a_file_edited_under_its_old_size_and_time(scored):
    file = scored / "pairs.csv"
    before = file.stat()
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace("synonym", "antonym"), encoding="utf-8")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert file.stat().st_size == before.st_size and "synonym" in text
    assert_reruns(scored, {"Reading benchmark pairs", *MATCHING})


def test_files_joining_and_leaving_a_corpus(scored):
    old = shutil.copy(scored / "news/a.txt", scored / "news/old.txt")
    os.utime(old, (0, 0))
    assert scored.would_run("evaluate") == TOKENISING
    old.unlink()
    (scored / "news/b.txt").unlink()
    assert_reruns(scored, TOKENISING)


def test_another_version_of_the_dictionary(scored):
    (dictionary := scored / "site/ipadic").mkdir(parents=True)
    (dictionary / "__init__.py").write_text(f"DICDIR = {str(dictionary)!r}")
    (dictionary / "version").write_text("99")
    (dictionary / "sys.dic").touch()
    scored.package = f"{scored / 'site'}{os.pathsep}{scored.package}"
    assert scored.would_run("evaluate") == TOKENISING


def test_edited_code_in_another_installation(scored, tmp_path):
    for folder in ("scripts", "workflow", "envs"):
        shutil.copytree(CHECKOUT / folder, tmp_path / "copy" / folder)
    scored.package = tmp_path / "copy/scripts"
    for module, line in {"tokens/tokenise": "# a comment", "evaluation/cosines": "EDITED = True"}.items():
        with (scored.package / f"imispace/{module}.py").open("a") as file:
            print(line, file=file)
    assert_reruns(scored, SCORING)


def test_a_new_model_and_the_last_benchmark_leaving(scored):
    trees = tree_study()
    scored.write(word_study() | trees)
    scored.run("trees")
    trees["trees"][0]["model"] = ["rnn", "mv-rnn"]
    scored.write(changed(benchmarks={}) | trees)
    (scored / "results/tables/notes.txt").write_text("mine")
    ran = jobs_in(scored.run("evaluate", "trees"))
    assert ran == {"Training reviews-mv-rnn-d4-epochs1", "Writing the tables of tree models"}
    assert "spaces.csv" not in assert_same_tables(scored / "results", scored.fresh(), tolerance=0.001)
    assert (scored / "results/tables/notes.txt").read_text() == "mine"


def test_moved_results_are_kept_and_still_follow_the_study(scored):
    shutil.rmtree(scored / ".snakemake")
    (scored / "results").rename(scored / "moved")
    scored.write(changed(output="moved", seed=1))
    assert jobs_in(scored.run("evaluate")) == FACTORISING
    assert_same_tables(scored / "moved", scored.fresh(), tolerance=0.001)


def test_a_half_updated_copy_with_new_file_times(scored):
    scored.write(changed(news={"min_count": 3}))
    scored.run("tokens")
    for file in (scored / "results").rglob("*"):
        os.utime(file, (1e9, 1e9))
    done = {"Choosing the vocabulary of news"}
    assert scored.would_run("evaluate") == VOCABULARY - done


def test_a_copy_whose_file_times_are_in_reverse_order(scored):
    shutil.rmtree(scored / ".snakemake")
    for file in (scored / "results").rglob("*"):
        os.utime(file, (0, 3e9 - file.stat().st_mtime))
    assert scored.would_run("evaluate") == set()


def test_what_follows_a_forced_job_runs_later(scored):
    scored.run("spaces", "--forcerun", "factorise")
    assert scored.would_run("evaluate") == SCORING


def test_a_file_lost_from_a_result(scored):
    (scored / f"results/spaces/{SMALL}/vectors.npy").unlink()
    assert_reruns(scored, space_jobs(SMALL))


def test_touch_takes_the_results_as_they_are(scored):
    scored.write(changed(seed=1))
    assert scored.would_run("evaluate", "--rerun-triggers", "mtime") == set()
    scored.run("evaluate", "--touch")
    assert scored.would_run("evaluate") == set()


def test_two_studies_run_at_once_in_one_working_folder(scored):
    scored.write(changed(output="other", news={"min_count": 3}), "other.yaml")
    scored.write(changed(seed=1))
    other = scored.start("other.yaml", "evaluate")
    assert_reruns(scored, FACTORISING)
    said = other.communicate()[0]
    assert other.returncode == 0, said
    assert_same_tables(scored / "other", scored.fresh("other.yaml"), tolerance=0.001)
    assert scored.would_run("evaluate") == set()


def turned(content):
    if isinstance(content, dict):
        return {key: turned(value) for key, value in reversed(content.items())}
    return [turned(item) for item in content] if isinstance(content, list) else content


def test_the_report_ignores_key_order_and_loses_a_space_that_leaves(scored):
    study = SETTINGS["new benchmark"][0]
    scored.write(study)
    scored.run()
    assert SMALL in (scored / "results/report.html").read_text(encoding="utf-8")

    scored.write(turned(study))
    with (scored / "study.yaml").open("a") as file:
        print("# a comment", file=file)
    (scored / "news/a.txt").touch()
    assert "Nothing to be done" in scored.run("--cores", "8")

    scored.write(study | {"spaces": changed(grid={"dimensions": 20})["spaces"]})
    scored.run()
    for file in ("report.html", "summary.txt", "tables/spaces.csv"):
        assert SMALL not in (scored / "results" / file).read_text(encoding="utf-8")
