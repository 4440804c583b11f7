defaults:
  - /parts/optimization@optimization

_target_: mwpsolver.models.generators.LstmSeq2Seq
size: 256
dropout: ${sizing.dropout}
beam: 5
point_at_numbers: true
