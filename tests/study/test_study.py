import re

import pytest

from imispace.errors import UserError
from imispace.pipeline.home import shipped_studies
from imispace.study.load import load_study

CORPORA = "corpora:\n  news: {path: a.txt}\n  dictionary: {path: d.tsv, format: dictionary}\n"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (file := tmp_path / "study.yaml").write_text(text, encoding=encoding)
        return load_study(file)

    return load


@pytest.mark.parametrize("name", shipped_studies())
def test_shipped_studies_are_valid(name):
    study = load_study(shipped_studies()[name])
    assert study.spaces_by_name or study.trees


def test_open_ja_is_the_paper_s_grid_and_open_ja_plus_is_scored_alike():
    paper, plus = (load_study(shipped_studies()[name]) for name in ("open-ja", "open-ja-plus"))
    assert len(paper.spaces_by_name) == 94
    assert len({spec.matrix for spec in paper.spaces_by_name.values()}) == 8
    assert (paper.corpora, paper.benchmarks, paper.cutoffs) == (plus.corpora, plus.benchmarks, plus.cutoffs)
    learned = {name for spec in plus.spaces_by_name.values() for name in getattr(spec, "learn_from", ())}
    assert learned and all(name.endswith("-dev") for name in learned)


def test_grids_expand_to_what_can_exist(load):
    study = load(
        f"""{CORPORA}thesaurus: t.tsv
spaces:
  - {{corpus: [news, dictionary], matrix: [tf, sw2, cb], compression: tr}}
  - {{corpus: news, matrix: sw5, weighting: ppmi, shift: [1, 5], compression: [svd, ri], exponent: 0.5}}
  - {{corpus: [news, dictionary], matrix: word2vec, dimensions: 50}}
  - {{name: mix, blend: [news-sw2-raw-tr, {{corpus: news, matrix: tf}}], weights: [[1, 1], [1, 2.5]]}}
  - {{name: 借り物, path: v.txt}}
"""
    )
    assert list(study.spaces_by_name) == [
        "news-sw2-raw-tr",
        "dictionary-cb-raw-tr",
        "news-sw5-ppmi-svd300-p0.5",
        "news-sw5-ppmi-ri300",
        "news-sw5-ppmi_s5-svd300-p0.5",
        "news-sw5-ppmi_s5-ri300",
        "news-word2vec50",
        "mix-w1-1",
        "mix-w1-2.5",
        "借り物",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sed: 1", "line 4: sed: unknown key 'sed'. Did you mean 'seed'?"),
        ("spaces:\n- corpus: news\n  matrix: tf\n  dimension: 5", "line 7: spaces.dimension: unknown key"),
        (
            "spaces:\n- {corpus: new, matrix: tf}",
            "line 5: spaces: `corpora` has no 'new'. Did you mean 'news'?",
        ),
        ("spaces:\n- {corpus: news, matrix: cb}", "line 5: spaces: this grid yields no space"),
        ("spaces:\n- {corpus: news, matrix: sw0}", "unknown matrix 'sw0'"),
        ("spaces:\n- {corpus: news}", "line 5: spaces.matrix: this key is required"),
        ("spaces:\n- {corpus: news, matrix: co, compression: tr}", "`tr` needs a `thesaurus`"),
        (
            "spaces:\n- {corpus: news, matrix: co, compression: sdv}",
            "unknown value 'sdv'. Did you mean 'svd'?",
        ),
        ("spaces:\n- {corpus: news, matrix: co, dimensions: 0}", "greater than or equal to 1, not 0"),
        ("spaces:\n- {name: m, blend: [x]}", "no space above this blend is named 'x'"),
        ("spaces:\n- {name: m, preset: general, focus: synonym}", "needs both `focus` and `learn_from`"),
        ("spaces:\n- {name: m, preset: general, focus: a, learn_from: b}", "`benchmarks` has no 'b'"),
        ("spaces:\n- {name: ../m, path: v.txt}", "will name a folder"),
        (
            "spaces:\n- {name: m, path: a}\n- {name: m, path: b}",
            "line 6: spaces: another space is already named",
        ),
        ("benchmarks: {b: {path: p.csv}}", "line 4: benchmarks: there are no `spaces`"),
        ("trees:\n- {treebank: t, model: rnn}", "line 5: trees.treebank: `treebanks` has no 't'"),
        ("cutoffs: [0]", "line 4: cutoffs: give `auto`, or a list of ranks"),
        ("corpora: {}", "line 4: `corpora` is already given on line 1"),
        ("seed: [1", "this is not valid YAML"),
        ("spaces:\n\t- {corpus: news}", "Indent with spaces"),
        ('data: "C:\\Users"', "Write / between"),
        ("\u3000seed: 1", "full-width space"),
        ("spaces:\n- {corpus: news, matrix: [sw2、sw5]}", "full-width colon or comma"),
        ("thesaurus: {path:a.csv}", "Put a space after each colon"),
    ],
)
def test_a_mistake_gets_one_message_with_its_line(load, text, message):
    with pytest.raises(UserError, match=re.escape(message)) as refusal:
        load(CORPORA + text)
    assert "study.yaml, line" in str(refusal.value) and "\n" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_study_saved_by_notepad(load, encoding):
    study = load("# 新聞記事の設定です\r\ncorpora:\r\n  新聞: {path: 記事}\r\nbenchmarks:\r\n", encoding)
    assert study.corpora["新聞"].path == "記事"
