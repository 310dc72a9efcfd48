"""The names that can be asked for, beside any single result."""


rule all:
    input:
        plan.targets("corpus_table", "space_tables", "read_treebank", "tree_tables", "write_report", "draw_figures"),
        plan.spaces(),
    default_target: True


rule tokens:
    input: plan.targets("gather_tokens")


rule matrices:
    input: plan.targets("count_matrix", "gather_matrix", "weight_matrix")


rule spaces:
    input: plan.spaces()


rule evaluate:
    input: plan.targets("space_tables", "corpus_table")


rule trees:
    input: plan.targets("tree_tables")


rule report:
    input: plan.targets("write_report", "draw_figures")
