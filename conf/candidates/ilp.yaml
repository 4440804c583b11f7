# The published candidates of SingleEQ. The search's keys apply to the search that stands in for
# them on any other text.
defaults:
  - search

_target_: mwpsolver.candidates.ilp.PublishedIlp
lines: all # isolated: only the lines x=… and …=x
