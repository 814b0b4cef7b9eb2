#!/usr/bin/env bash
# A PostgreSQL server for the tests, on loopback: `postgres.sh start|restart|crash|freeze|thaw|stop DIR`.
# `start` makes a new cluster in DIR, which must be empty, and prints its URL.
set -euo pipefail
folder=$2
bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)
PATH="$PATH:$bin"
cd "$folder"
# PostgreSQL refuses to run as root.
run() { if ((EUID == 0)); then setpriv --reuid postgres --regid postgres --clear-groups "$@"; else "$@"; fi; }
control() { run pg_ctl --pgdata data --log log --silent --wait "$@" >&2; }
signal() {
  server=$(head -1 data/postmaster.pid)
  read -ra children <"/proc/$server/task/$server/children" || true
  kill -s "$1" "$server" "${children[@]}"
}

case $1 in
  start)
    ((EUID != 0)) || chown postgres .
    port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    run initdb --pgdata data --auth trust --username askback --encoding UTF8 --no-sync >/dev/null
    printf "port = $port\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n" >>data/postgresql.conf
    control start
    echo "postgres://askback@127.0.0.1:$port/postgres"
    ;;
  restart) control restart --mode fast ;;
  crash) control restart --mode immediate ;;
  freeze) signal STOP ;;
  thaw) signal CONT ;;
  stop) control stop --mode immediate ;;
esac
