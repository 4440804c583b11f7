_target_: mwpsolver.corpora.gsm8k.Gsm8k
