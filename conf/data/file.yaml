_target_: mwpsolver.corpora.file.FileCorpus
path: ??? # a file, or a folder with train, valid and test files
folds: 1 # 2 or more to cross-validate, in place of test_fraction
test_fraction: 0.2 # for a file without a split column
test_seed: 0
keep_twins: null # true, or as in the run that this one resumes or starts from
skip_bad_rows: false
encoding: null # found from the file
decimal: null # point or comma, where the file leaves it ambiguous
sheet: null # of a workbook with several
columns: null # where the usual names miss: {text: Task, answer: Result}
