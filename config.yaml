# The demo: both halves on a little model-written Japanese, offline.
# `imispace init FOLDER` starts a study of your own; docs/reference.md lists every key.
output: results
seed: 0

corpora:
  news: {path: workflow/demo/news.txt, min_count: 2}
  dictionary: {path: workflow/demo/dictionary.tsv, format: dictionary, min_count: 2}
thesaurus: {path: workflow/demo/thesaurus.tsv}

spaces:
  - corpus: [news, dictionary]
    matrix: [tf, sw5, cb]
    compression: [none, tr]
  - {corpus: news, matrix: sw5, compression: [svd, ri], dimensions: 40}
  - {name: blend, blend: [news-sw5-raw-svd40, dictionary-cb-raw-tr]}

benchmarks:
  demo: {path: workflow/demo/pairs.csv, model_labelled: true}

treebanks:
  reviews: {path: workflow/demo/trees.txt}
trees:
  - {treebank: reviews, model: [rnn, mixture], dimensions: 12, components: 4, epochs: 10}
