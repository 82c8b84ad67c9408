#!/bin/sh
# Checks the card_match solver on every legal input, and prints the totals.
case $1 in
'') ;;
-h | --help) printf 'Check card_match on every legal input.\n\nExample:\n  %s\n' "$0" && exit ;;
*) echo "prove.sh takes no arguments" >&2 && exit 2 ;;
esac
exec cargo test --quiet --release --manifest-path "$(dirname -- "$(readlink -f -- "$0")")/../Cargo.toml" \
    --test kit -- --ignored --nocapture exhaustive::
