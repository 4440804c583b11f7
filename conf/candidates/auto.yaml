# The search, unless the model suggests another source.
defaults:
  - search

_target_: ${oc.select:model.suggests.candidates,mwpsolver.candidates.search.Search}
