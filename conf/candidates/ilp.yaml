# The published candidates of SingleEQ. On any other text the search stands in for them, with
# chain_products, functions and facts as they are set.
_target_: mwpsolver.candidates.ilp.PublishedIlp
lines: all # isolated: only the lines x=… and …=x
