_target_: mwpsolver.candidates.search.Search
