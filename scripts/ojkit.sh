#!/bin/sh
# Builds the harness, then runs it on this checkout from the caller's folder.
OJKIT_ROOT=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0")")/.." && pwd -P) || exit 2
export OJKIT_ROOT
target=${CARGO_TARGET_DIR:-$OJKIT_ROOT/target}
cargo build --quiet --release --bin ojkit --manifest-path "$OJKIT_ROOT/Cargo.toml" \
    --target-dir "$target" </dev/null || exit 2
exec "$target/release/ojkit" "$@"
