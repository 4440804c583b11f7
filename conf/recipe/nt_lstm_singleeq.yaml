# @package _global_
# SingleEQ comes with published candidates; candidates=search takes ours instead.
model:
  augment: 1.0
candidates:
  _target_: mwpsolver.candidates.ilp.PublishedIlp
