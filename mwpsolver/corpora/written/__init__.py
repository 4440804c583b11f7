"""Problems that language models wrote one by one, and that the solver has checked."""
