# Sourced by an example's `start`: runs its backend, then askback, and stops both together.
askback="${ASKBACK_BIN:-askback}"
backend_port="${BACKEND_PORT:-8000}"
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT

# Starts the command, and waits up to 30 seconds for it to listen.
start_backend() {
  if is_listening; then echo "Port $backend_port is in use. Choose another with BACKEND_PORT." >&2; exit 1; fi
  "$@" >&2 &
  for _ in {1..300}; do
    if is_listening; then return; fi
    kill -0 $! 2>/dev/null || break
    sleep 0.1
  done
  echo "The backend did not start." >&2
  exit 1
}

is_listening() { (: <"/dev/tcp/127.0.0.1/$backend_port") 2>/dev/null; }

serve() {
  "$askback" serve "$@" &
  wait $!
}
