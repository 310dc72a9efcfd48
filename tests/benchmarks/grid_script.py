"""The first paper's 94 spaces as a plain script: python grid_script.py DATASETS MODEL_LABELLED SCORES

It starts from the prepared data sets, keeps everything in memory and in float32, and gives no intervals.
"""

import csv
import json
import sys
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

import ipadic
import MeCab
import numpy as np
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.random_projection import GaussianRandomProjection

NOUNS = ("一般", "固有名詞", "サ変接続", "形容動詞語幹", "ナイ形容詞語幹", "副詞可能")
CONTENT = {("動詞", "自立"), ("形容詞", "自立"), *(("名詞", kind) for kind in NOUNS)}
DIMENSIONS = (200, 400, 600, 800, 1000)
tagger = MeCab.Tagger(ipadic.MECAB_ARGS)


def tokenise(text):
    words, node = [], tagger.parseToNode(unicodedata.normalize("NFKC", text))
    while node:
        feature = node.feature.split(",")
        if (feature[0], feature[1]) in CONTENT:
            word = node.surface if feature[6] == "*" else feature[6]
            if any(map(str.isalnum, word)):
                words.append(word)
        node = node.next
    return words


def table(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def vocabulary(units, always=()):
    counts = Counter(word for unit in units for word in unit)
    return {
        word: row for row, word in enumerate(sorted({w for w, n in counts.items() if n >= 5} | set(always)))
    }


def count(units, words):
    return CountVectorizer(analyzer=list, vocabulary=words, dtype=np.float32).transform(units)


def tf_and_co(units, words):
    tf = count(units, words).T.tocsr()
    yield "tf", tf
    yield "co", (tf > 0).astype(np.float32) @ tf.T


def news_matrices(units, words):
    yield from tf_and_co(units, words)
    ids = np.array([words.get(word, -1) for unit in units for word in unit])
    unit_of = np.repeat(np.arange(len(units)), list(map(len, units)))
    after = sparse.csr_matrix((len(words), len(words)), dtype=np.float32)
    for gap in range(1, 10):
        keep = (unit_of[gap:] == unit_of[:-gap]) & (ids[gap:] >= 0) & (ids[:-gap] >= 0)
        cells = (np.ones(keep.sum(), np.float32), (ids[:-gap][keep], ids[gap:][keep]))
        after = after + sparse.csr_matrix(cells, shape=after.shape)
        if gap in (1, 5, 9):
            yield f"sw{gap}", after + after.T


def dictionary_matrices(entries, words):
    yield from tf_and_co([[head, *body] for head, body in entries.items()], words)
    m = count([entries.get(word, []) for word in words], words)
    yield "cb", m + 0.2 * (m @ m).sqrt() + 0.2 * m.T


def spaces(name, matrix, classes):
    yield "none", matrix
    if name != "tf":
        yield "tr", matrix @ classes
    for k in DIMENSIONS:
        svd = TruncatedSVD(k, random_state=0)
        yield f"svd{k}", svd.fit_transform(matrix) / svd.singular_values_
        yield f"ri{k}", GaussianRandomProjection(k, random_state=0).fit_transform(matrix)


def r_ave(rows, pairs, cutoffs):
    cues, cue_of = np.unique(pairs[:, 0], return_inverse=True)
    cosines = cosine_similarity(rows[cues], rows)
    cosines[np.arange(len(cues)), cues] = -2
    candidates, own = cosines[cue_of], cosines[cue_of, pairs[:, 1]][:, None]
    closer = (candidates > own + 1e-6).sum(axis=1)
    tied = (candidates >= own - 1e-6).sum(axis=1) - closer
    return float(np.clip((cutoffs[:, None] - closer) / tied, 0, 1).mean())


def main(datasets, model_labelled, scores):
    with (datasets / "livedoor/text.jsonl").open(encoding="utf-8") as file:
        news = [
            words
            for record in file
            for line in json.loads(record)["text"].split("\n")
            if (words := tokenise(line))
        ]
    entries, classes = defaultdict(list), defaultdict(list)
    for row in table(datasets / "wordnet-ja/dictionary.tsv", "\t"):
        entries[unicodedata.normalize("NFKC", row["headword"])] += tokenise(row["definition"])
    for row in table(datasets / "wordnet-ja/thesaurus.tsv", "\t"):
        classes[unicodedata.normalize("NFKC", row["word"])].append(row["class"])
    news_words, dictionary_words = vocabulary(news), vocabulary(entries.values(), entries)
    common = {word: row for row, word in enumerate(sorted(news_words.keys() & dictionary_words.keys()))}
    cutoffs = np.round(np.arange(1, 41) * len(common) / 400)
    files = {name: datasets / name / "pairs.csv" for name in ("jwsan", "wlsp-antonym", "sudachi-synonyms")}
    benchmarks = {}
    for name, path in (files | {"model-labelled": model_labelled}).items():
        pairs = {(row["cue"], row["associate"]) for row in table(path) if row["relation"]}
        benchmarks[name] = np.array([(common[a], common[b]) for a, b in pairs if a in common and b in common])
    results = {}
    for corpus, words, matrices in (
        ("news", news_words, news_matrices(news, news_words)),
        ("dictionary", dictionary_words, dictionary_matrices(entries, dictionary_words)),
    ):
        members = CountVectorizer(analyzer=list, dtype=np.float32).fit_transform([classes[w] for w in words])
        places = [words[word] for word in common]
        for name, matrix in matrices:
            for compression, vectors in spaces(name, matrix, members):
                space, rows = f"{corpus}-{name}-raw-{compression}", vectors[places]
                results[space] = {key: r_ave(rows, pairs, cutoffs) for key, pairs in benchmarks.items()}
                scores.write_text(json.dumps(results))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
