#!/bin/sh
# Builds the harness, then runs it on this checkout from the caller's folder.
OJKIT_ROOT=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0")")/.." && pwd -P) || exit 2
export OJKIT_ROOT
target=${CARGO_TARGET_DIR:-$OJKIT_ROOT/target}
last=$target/last-ojkit
[ -x "$last" ] || [ ! -t 2 ] || echo "Building the harness, once..." >&2
if messages=$(cargo build --quiet --release --bin ojkit --target-dir "$target" \
    --manifest-path "$OJKIT_ROOT/Cargo.toml" --message-format json-render-diagnostics 2>&1 </dev/null); then
    # Only Cargo knows where its settings put the program.
    harness=$(printf '%s\n' "$messages" | sed -n 's/.*"executable":"\(.*\)","fresh".*/\1/p' | sed 's/\\\(.\)/\1/g')
    [ -x "$harness" ] || { echo "ojkit: Cargo does not say where the harness is" >&2 && exit 2; }
    [ "$(readlink -- "$last")" = "$harness" ] || ln -sf -- "$harness" "$last" 2>/dev/null
else
    # The harness includes the built-in solvers. If an edit broke one, its last build can say so.
    harness=$(readlink -- "$last")
    if [ ! -x "$harness" ] || [ -n "$(find "$OJKIT_ROOT/src/ojkit" -newer "$harness")" ]; then
        printf '%s\n' "$messages" | grep -v '^{"reason"' >&2
        exit 2
    fi
fi
exec "$harness" "$@"
