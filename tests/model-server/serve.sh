#!/bin/sh
# serve.sh PORT: serves SmolLM2-135M-Instruct with llama.cpp on loopback. The first run needs micromamba.
set -eu
folder="${XDG_CACHE_HOME:-$HOME/.cache}/askback-ci/model-server"
bin="$folder/env/bin"

[ -x "$bin/llama-server" ] ||
  micromamba create --yes --quiet --prefix "$folder/env" --channel conda-forge "llama.cpp=*=cpu*" gguf huggingface_hub
if [ ! -f "$folder/q8.gguf" ]; then
  "$bin/hf" download HuggingFaceTB/SmolLM2-135M-Instruct \
    config.json tokenizer.json tokenizer_config.json model.safetensors --local-dir "$folder/hf"
  "$bin/python" "$(dirname "$0")/to_gguf.py" "$folder/hf" "$folder/f16.gguf"
  # Renamed when whole, so that an interrupted run leaves no broken model.
  "$bin/llama-quantize" "$folder/f16.gguf" "$folder/partial.gguf" Q8_0 1
  mv "$folder/partial.gguf" "$folder/q8.gguf"
fi

# With greedy sampling, the same prompt gets the same answer. Without the penalty, it repeats itself until its context is full.
exec "$bin/llama-server" --model "$folder/q8.gguf" --host 127.0.0.1 --port "$1" \
  --threads 1 --ctx-size 2048 --parallel 1 --jinja --temp 0 --dry-multiplier 2 --dry-sequence-breaker none
