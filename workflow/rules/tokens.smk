"""Corpora → shards of words → tokens."""


rule tokenise_shard:
    """Cut one shard of a corpus into words."""
    input: plan.inputs("tokenise_shard")
    output: directory(plan.path("shards/{name}"))
    wildcard_constraints: name=plan.names("tokenise_shard")
    params: call=plan.call("tokenise_shard", "imispace.tokens.tokenise:tokenise_shard")
    log: plan.log("tokenise_shard")
    benchmark: plan.benchmark("tokenise_shard")
    threads: 1
    resources: mem_mb=plan.estimate("tokenise_shard", 1500, 2), runtime=plan.estimate("tokenise_shard", 10, 0.05)
    conda: ENVIRONMENT
    message: "Tokenising {wildcards.name}"
    shell: JOB


rule gather_tokens:
    """Fix a corpus's vocabulary, and write its units in terms of it."""
    input: plan.inputs("gather_tokens")
    output: directory(plan.path("tokens/{name}"))
    wildcard_constraints: name=plan.names("gather_tokens")
    params: call=plan.call("gather_tokens", "imispace.tokens.gather:gather_tokens")
    log: plan.log("gather_tokens")
    benchmark: plan.benchmark("gather_tokens")
    threads: 1
    resources: mem_mb=plan.estimate("gather_tokens", 1000, 2), runtime=plan.estimate("gather_tokens", 5, 0.01)
    conda: ENVIRONMENT
    message: "Choosing the vocabulary of {wildcards.name}"
    shell: JOB
