#!/bin/sh
# Builds the harness, then runs it on this checkout from the caller's folder.
OJKIT_ROOT=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0")")/.." && pwd -P) || exit 2
export OJKIT_ROOT
target=${CARGO_TARGET_DIR:-$OJKIT_ROOT/target}
harness=$target/release/ojkit
[ -x "$harness" ] || [ ! -t 2 ] || echo "Building the harness, once..." >&2
if ! errors=$(cargo build --quiet --release --bin ojkit --target-dir "$target" \
    --manifest-path "$OJKIT_ROOT/Cargo.toml" 2>&1 </dev/null); then
    # The harness includes the built-in solvers. If an edit broke one, its last build can say so.
    if [ ! -x "$harness" ] || [ -n "$(find "$OJKIT_ROOT/src/ojkit" -newer "$harness")" ]; then
        printf '%s\n' "$errors" >&2
        exit 2
    fi
fi
exec "$harness" "$@"
