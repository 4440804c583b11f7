# The source that the recipe names: the ILP for a ranker on SingleEQ, and otherwise the search.
{}
