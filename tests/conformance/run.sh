#!/usr/bin/env bash
# Runs the MCP conformance suite against $ASKBACK_BIN, for each version. Arguments go to the suite.
set -euo pipefail
cd "$(dirname "$0")"
node="${XDG_CACHE_HOME:-$HOME/.cache}/askback-ci/node24"
[ -x "$node/bin/node" ] || micromamba create --yes --quiet --prefix "$node" --channel conda-forge nodejs=24
export PATH="$node/bin:$PATH"
npm ci --no-audit --no-fund --ignore-scripts

data=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$data"' EXIT

# Starts a server, and sets `url` to the last word of the first line that it prints.
start() {
  local lines line
  exec {lines}< <(exec "$@")
  started+=($!)
  read -r -t 30 -u "$lines" line
  url=${line##* }
}

# The backend takes long enough for three progress notifications, and less than the suite's ten seconds.
start node -e '
  const server = http.createServer((_, response) => setTimeout(() => response.end("Finished."), 9_500));
  server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));'
# The suite answers forms at once, which askback would otherwise take to mean that nobody saw them.
start env -u ASKBACK_MODEL SLOW_BACKEND_URL="$url" ASKBACK_EMBEDDINGS=off \
  "$ASKBACK_BIN" serve tools.yaml --no-auth --port 0 --ask-with form --data-dir "$data" --log-level error

status=0
for version in 2025-11-25 2026-07-28; do
  node_modules/.bin/conformance server --url "$url/mcp" --requirements "$version" \
    --expected-failures "expected-failures-$version.yaml" "$@" || status=1
done
exit "$status"
