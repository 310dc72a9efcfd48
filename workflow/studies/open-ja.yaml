# The first paper's grid on open data: 8 matrices and 94 spaces. Credits are in docs/data.md.
corpora:
  news: {dataset: livedoor, min_count: 5}
  dictionary: {dataset: wordnet-ja, min_count: 5}
thesaurus: {dataset: wordnet-ja}

spaces:
  - corpus: [news, dictionary]
    matrix: [tf, co, sw1, sw5, sw9, cb]
    compression: [none, tr, svd, ri]
    dimensions: [200, 400, 600, 800, 1000]

benchmarks:
  jwsan: {dataset: jwsan}
  wlsp-antonym: {dataset: wlsp-antonym}
  sudachi-synonyms: {dataset: sudachi-synonyms}
  # The only one with all the paper's relations; written and labelled by a model, not by people.
  model-labelled: {dataset: model-labelled}
  jwsan-dev: {dataset: jwsan, half: dev}
  jwsan-test: {dataset: jwsan, half: test}
  wlsp-antonym-dev: {dataset: wlsp-antonym, half: dev}
  wlsp-antonym-test: {dataset: wlsp-antonym, half: test}
  sudachi-synonyms-dev: {dataset: sudachi-synonyms, half: dev}
  sudachi-synonyms-test: {dataset: sudachi-synonyms, half: test}
