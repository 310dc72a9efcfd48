# The libraries that jobs import, for `--sdm conda`. imispace itself comes from the run that starts them.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - pip:
      - charset-normalizer==3.5.3
      - fonttools==4.69.1
      - gensim==4.4.0
      - ipadic==1.0.0
      - jinja2==3.1.6
      - mecab-python3==1.0.12
      - noto-cjk-sans-jp-regular==0.0.1
      - numpy==2.4.6
      - pooch==1.9.0
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - python-calamine==0.12.0
      - pyyaml==6.0.5
      - rich==15.0.0
      - safetensors==0.8.0
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - threadpoolctl==3.8.0
      - torch==2.13.0
      - unidic-lite==1.0.8
      - vl-convert-python==1.9.0.post1
