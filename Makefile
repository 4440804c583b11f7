PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --constraint constraints.txt
# TORCH=cpu takes that build from PyTorch's own index. On Linux, PyPI's brings gigabytes of CUDA.
INSTALL_TORCH := $(if $(TORCH),$(INSTALL) --no-deps torch --index-url https://download.pytorch.org/whl/$(TORCH),\
	@echo "On Linux, torch comes with gigabytes of CUDA. For a CPU build, add TORCH=cpu to this command.")
# One thread a job, and a job a core, is the fastest way through a sweep.
PARALLEL := hydra/launcher=joblib threads=1
SWEEP := $(BIN)/python -m mwpsolver.train $(PARALLEL)
REPORT := $(BIN)/mwpsolver report

.PHONY: demo quick test lint wheel-check benchmark tables table-rankers table-rankers-fast \
	table-templates table-generators table-embeddings table-decoders table-propose-rank \
	search results notebooks

demo: .venv/.core
	$(BIN)/python -m mwpsolver.train model=nt_lstm output_dir=runs/demo resume=true
	$(BIN)/mwpsolver solve runs/demo "Ana has 9 figs and eats 2. How many remain?"

quick: .venv/.dev
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal -m "not slow"

test: .venv/.dev
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

wheel-check: .venv/.dev
	tests/check_install.sh $(abspath $(BIN))/python

benchmark: .venv/.dev
	$(BIN)/python -m benchmarks.ranker

tables: table-rankers-fast table-templates table-generators table-embeddings table-decoders \
	table-propose-rank

# Tables 1 to 5 of Zaporojets et al.
table-rankers: .venv/.dev
	$(SWEEP) experiment=rankers
	$(REPORT) runs/tables/rankers

table-rankers-fast: .venv/.dev
	$(SWEEP) experiment=rankers_fast
	$(REPORT) runs/tables/rankers_fast

# Tables 1 and 2 of Robaidek et al.
table-templates: .venv/.dev
	$(SWEEP) experiment=templates
	$(SWEEP) experiment=templates data=draw_annotated,draw seed=1,2
	$(SWEEP) experiment=templates data=math23k model=bilstm_classifier identifier=lstm
	$(SWEEP) experiment=cosine
	$(SWEEP) experiment=cosine data=math23k embeddings=learned
	$(REPORT) runs/tables/templates

table-generators: .venv/.dev
	$(SWEEP) -m experiment=lstm_seq2seq,cnn_seq2seq data=draw_annotated,mawps identifier=none \
		data.fold=all output_dir=runs/tables/templates
	$(SWEEP) -m experiment=lstm_seq2seq,cnn_seq2seq output_dir=runs/tables/templates
	$(SWEEP) -m model=bilstm_classifier identifier=lstm data=math23k data.split=folds \
		data.fold=0,1,2,3,4 output_dir=runs/tables/templates
	$(REPORT) runs/tables/templates

# Table 3 of Robaidek et al.
table-embeddings: .venv/.dev
	$(SWEEP) experiment=embeddings
	$(SWEEP) experiment=embeddings data=draw_annotated seed=1,2
	$(REPORT) runs/tables/templates

table-decoders: .venv/.dev
	$(SWEEP) experiment=decoders
	$(REPORT) runs/tables/decoders

table-propose-rank: .venv/.dev
	$(SWEEP) -m output_dir=runs/tables/propose_rank seed=0,1,2 \
		experiment=propose_rank_mawps_single,propose_rank_asdiv_a,propose_rank_mawps_asdiv_to_svamp,propose_rank_singleeq,propose_rank_draw
	$(SWEEP) -m output_dir=runs/tables/propose_rank experiment=propose_rank_math23k
	$(REPORT) runs/tables/propose_rank

# Appendix A of Zaporojets et al.
search: .venv/.dev
	$(BIN)/python -m mwpsolver.search experiment=nt_lstm $(PARALLEL)

# Adds the finished runs to the outcomes that the notebooks open, and docs/results.md is held to.
results: .venv/.dev
	$(REPORT) notebooks/outcomes.json runs/tables --format outcomes --output notebooks/outcomes.json --overwrite

# Runs the notebooks, and saves them with their outputs.
notebooks: .venv/.dev
	PATH="$(abspath $(BIN)):$$PATH" jupyter execute --inplace notebooks/*.ipynb

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.core: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL_TORCH)
	$(INSTALL) --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL_TORCH)
	$(INSTALL) --editable ".[dev]"
	touch $@ .venv/.core
