# @package _global_
model:
  _target_: mwpsolver.models.language_model.LanguageModel
  name: HuggingFaceTB/SmolLM2-360M-Instruct # a chat model of the Hub, a folder, or a model of the server
  revision: main
  server: false # ask the server in the environment variable MWPSOLVER_SERVER_URL
  examples: 8 # training problems in the prompt
  samples: 8 # equations that vote
  temperature: 0.7
  max_tokens: 64
benchmark_command: model=language_model data=svamp
