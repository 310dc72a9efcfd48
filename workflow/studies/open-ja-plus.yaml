# Spaces beyond the first paper's, on the corpora, vocabulary and benchmarks of open-ja.
corpora:
  news: {dataset: livedoor, min_count: 5}
  dictionary: {dataset: wordnet-ja, min_count: 5}
thesaurus: {dataset: wordnet-ja}

spaces:
  - {name: general, preset: general}

  # Weights learned from the development halves alone, and scored by cross-validation.
  - {name: synonyms, preset: general, focus: synonym, learn_from: sudachi-synonyms-dev}
  - {name: antonyms, preset: general, focus: antonym, learn_from: wlsp-antonym-dev}
  - {name: associates, preset: general, focus: other, learn_from: jwsan-dev}
  - name: synonyms-not-antonyms
    preset: general
    focus: synonym
    suppress: antonym
    learn_from: [sudachi-synonyms-dev, wlsp-antonym-dev]

  # What each step adds.
  - {corpus: [news, dictionary], matrix: [sw5, cb], weighting: [ppmi, tfidf, log-entropy]}
  - {corpus: [news, dictionary], matrix: [sw2, sw5, cb], weighting: ppmi, compression: svd, exponent: [0, 0.5]}
  - {corpus: dictionary, matrix: gloss, compression: [none, svd], exponent: 0.5}
  - {corpus: dictionary, matrix: gloss, compression: svd, exponent: 0.5, spread: dictionary}
  - {corpus: news, matrix: sw2, weighting: ppmi, compression: svd, exponent: 0.5, spread: dictionary}
  - {name: two-corpora, blend: [dictionary-cb-ppmi-svd300-p0.5, news-sw5-ppmi-svd300-p0.5]}
  # With gensim installed: - {corpus: news, matrix: word2vec}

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
