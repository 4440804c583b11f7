# An outside system's equations. On any other text the search stands in for them, with
# chain_products, functions and facts as they are set.
_target_: mwpsolver.candidates.outside.CandidateFile
path: ??? # a .jsonl, .csv or .tsv file with the columns id and equation
