# A language model's sampled equations. The keys are those of model=language_model.
_target_: mwpsolver.prompting.proposer.LanguageModelCandidates
name: HuggingFaceTB/SmolLM2-360M-Instruct
revision: main
server: false
examples: 8 # bundled problems in the prompt
samples: 8
temperature: 0.7
max_tokens: 64
