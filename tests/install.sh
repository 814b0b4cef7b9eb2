#!/usr/bin/env bash
# Installs askback from its packaged crates and from git, and tries each binary's demo in an empty folder with an
# empty home. The packages hold the working tree, and git gives its last commit.
#
#   tests/install.sh                 two release builds, as a user would make
#   tests/install.sh --debug TARGET  two debug builds, which reuse the libraries in the target folder TARGET
set -euo pipefail
most_crate_bytes=10000000
fail() { echo "error: $*" >&2; exit 1; }

target=
if (($# == 2)) && [ "$1" = --debug ]; then
  target=$(realpath -m "$2")
elif (($#)); then
  fail "usage: $0 [--debug TARGET]"
fi
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
# Cargo names its copies of a repository after the folder, so this name marks them as this run's.
clone=askback-install-$$-$RANDOM
# Only the toolchain and its downloads come from the real home.
export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
server=

remove_sources() { rm -rf "$work/crates" "${work:?}/$clone" "$CARGO_HOME"/git/{db,checkouts}/"$clone"-*; }
finish() {
  [ -z "$server" ] || kill "$server" 2>/dev/null || true
  remove_sources
  # What was built from those sources can never be used again.
  if [ -e "$work/built-before" ]; then
    built | comm -13 "$work/built-before" - | while read -r path; do rm -rf "$path"; done
  fi
  rm -rf "$work"
}
trap finish EXIT

flags=(--target-dir "$work/target")
if [ -n "$target" ]; then
  built() { find "$target"/debug/{deps,.fingerprint} -maxdepth 1 -name '*askback*' 2>/dev/null | sort || true; }
  built >"$work/built-before"
  # A package doesn't carry the workspace's profiles, and without them every library would be built again.
  sed -n '/^\[profile\./,$p' "$repository/Cargo.toml" >"$work/profiles.toml"
  flags+=(--debug --config "$work/profiles.toml")
  export CARGO_BUILD_BUILD_DIR=$target CARGO_INCREMENTAL=0
fi

# install WAY ARGUMENT...
install() {
  mkdir -p "$work/$1"/{build-home,home,folder}
  (cd "$work/$1/folder" && HOME=$work/$1/build-home cargo install --locked --root "$work/$1" "${flags[@]}" "${@:2}")
}

install_packages() {
  # Installing them is the verification.
  (cd "$repository" && env -u CARGO_BUILD_BUILD_DIR \
    cargo package --workspace --locked --allow-dirty --no-verify --target-dir "$work/packaging")
  mkdir "$work/crates"
  for package in "$work"/packaging/package/*.crate; do
    name=$(basename "${package%-*}") size=$(wc -c <"$package")
    echo "$name is $size bytes"
    ((size <= most_crate_bytes)) || fail "$name is over $most_crate_bytes bytes"
    mkdir "$work/crates/$name"
    tar -xzf "$package" -C "$work/crates/$name" --strip-components 1
    for file in README.md LICENSE-MIT LICENSE-APACHE; do
      cmp "$repository/$file" "$work/crates/$name/$file" || fail "$name lacks $file"
    done
  done
  # The libraries are in no registry, so their packages stand in. Every other version stays as it is locked.
  local patches=()
  for name in askback-core askback-reader askback-extract askback-runtime; do
    patches+=(--config "patch.crates-io.$name.path='$work/crates/$name'")
  done
  cargo update --workspace --manifest-path "$work/crates/askback/Cargo.toml" "${patches[@]}"
  install package --path "$work/crates/askback" "${patches[@]}"
}

install_from_git() {
  git clone --quiet --bare "$repository" "$work/$clone"
  install git --git "file://$work/$clone" askback
}

try_demo() {
  local way=$work/$1 link
  cd "$way/folder"
  # The embedding model is a download, and no part of what is installed.
  env -i HOME="$way/home" HF_HUB_OFFLINE=1 "$way/bin/askback" demo --port 0 >"$way/welcome" &
  server=$!
  for _ in $(seq 300); do
    link=$(grep -om1 'http://[^ ]*/sign-in[^ ]*' "$way/welcome") && break
    sleep 0.1
  done
  [ -n "$link" ] || fail "$1: the demo printed no link"
  local url=${link%/sign-in*} jar=$way/cookies
  browse() { curl --silent --show-error --fail --location --noproxy '*' --max-time 30 -b "$jar" -c "$jar" "$@"; }

  browse "$link" >"$way/page"
  grep -q '<script .*src="/assets/chat.js"' "$way/page" || fail "$1: the link does not lead to the chat"
  for file in $(grep -o '/assets/[^"]*' "$way/page") /assets/page.js; do
    browse "$url$file" | cmp - "$repository/crates/askback/assets/web/${file##*/}" || fail "$1: $file is wrong"
  done

  local conversation question
  conversation=$url/api/conversations/$(browse "$url/api/conversations" -X POST | jq -r .id)
  # Prints what a jq filter finds in the transcript, as soon as it finds anything.
  once() {
    for _ in $(seq 300); do
      browse "$conversation" | jq -r "$1 // empty" | grep . && return
      sleep 0.1
    done
    fail "the transcript never had $1"
  }
  browse "$conversation/messages" -d '{"text": "Add a vendor"}'
  question=$(once 'select(.working | not) | .items[].question.id')
  browse "$conversation/answers" \
    -d '{"question_id": "'"$question"'", "action": "accept", "content": {"vendor_name": "Harbour Paints"}}'
  once '.items[].outcome | select(.status == "done") | .message'
  env -i HOME="$way/home" "$way/bin/askback" records create_vendor | jq -e '.[0].vendor_name == "Harbour Paints"' \
    >/dev/null || fail "$1: the vendor was not saved"

  kill "$server"
  wait "$server" || fail "$1: the demo did not stop well"
  server=
  [ -z "$(ls -A)" ] || fail "$1: the demo wrote into its working folder"
  echo "The install from $1 works."
}

install_packages
install_from_git
# A binary that reads a file from its sources must fail here.
remove_sources
try_demo package
try_demo git
