_target_: mwpsolver.corpora.model_written.WrittenHard
