import json

import pytest
from typer.testing import CliRunner

from imispace.cli.main import app


@pytest.fixture
def run(mixture):
    def invoke(command, *arguments, stdin=None):
        return CliRunner().invoke(app, [command, str(mixture), *map(str, arguments)], input=stdin)

    return invoke


def test_arguments_files_and_standard_input_agree(run, tmp_path):
    sentences = ["a great film", "(_ (_ the) (_ dull))"]
    (tmp_path / "new.txt").write_text("\r\n\r\n".join(sentences), encoding="utf-16")
    printed = run("predict", *sentences).stdout
    assert [line.split("\t")[::2] for line in printed.splitlines()] == [
        ["good", "a great film"],
        ["bad", "the dull"],
    ]
    assert run("predict", tmp_path / "new.txt").stdout == printed
    assert run("predict", stdin="\n".join(sentences)).stdout == printed


def test_json_is_one_array_with_trees_on_request(run):
    first, second = json.loads(run("predict", "great", "the dull", "--json", "--tree").stdout)
    assert max(first["probabilities"], key=first["probabilities"].get) == first["label"] == "good"
    assert second["tree"] == "(bad (plain the) (bad dull))"
    assert json.loads(run("predict", "--json", stdin="").stdout) == []


def test_a_sentence_too_long_for_a_file_name_is_a_sentence(run):
    assert run("predict", "a great film " * 700).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["predict", "missing.txt"], None, "missing.txt: there is no such file"),
        (["predict"], "fine\n(good (good fine) (plain film)\n", "standard input, line 2"),
        (["phrases", "fine", "--words", "3-2"], None, "--words takes a number"),
    ],
)
def test_mistakes_are_named(run, arguments, stdin, message):
    assert message in str(run(*arguments, stdin=stdin).exception)


def test_phrases_are_limited_by_length_and_unknown_words_are_noted(run):
    result = run("phrases", "great zebra", "--words", "2-3", "-n", 30, "--json")
    assert {match["words"] for match in json.loads(result.stdout)} == {2, 3}
    assert "doesn't know zebra" in result.stderr
    assert run("phrases", "great").stdout.split()[:3] == ["divergence", "cosine", "phrase"]


@pytest.mark.parametrize("typed", ["〜a great", "「～a great」", "『a great…』"])
def test_quotes_and_placeholders_are_no_part_of_a_phrase(run, typed):
    assert run("phrases", typed).output == run("phrases", "a great").output


def test_each_sentence_has_its_own_unknown_words(run):
    sentences = ["a zebra", "great", "yak film gnu"]
    found = json.loads(run("predict", *sentences, "--json").stdout)
    assert [each["unknown_words"] for each in found] == [["zebra"], [], ["yak", "gnu"]]
    assert "doesn't know zebra, yak, gnu" in run("predict", *sentences).stderr


def test_a_tables_column_can_be_named(run, tmp_path):
    (table := tmp_path / "new.csv").write_text("番号,感想\n1,a great film\n", encoding="utf-8")
    assert "--column" in str(run("predict", table).exception)
    assert run("predict", table, "--column", "感想").stdout == run("predict", "a great film").stdout


def test_without_a_phrase_each_matrix_is_described(run):
    assert run("phrases").stdout.count("mean share") == 3
