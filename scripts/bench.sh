#!/bin/sh
# Measures both solvers beside an empty program and any peers. See --help.
exec cargo bench --quiet --manifest-path "$(dirname -- "$(readlink -f -- "$0")")/../Cargo.toml" \
    --bench bench -- "$PWD" "$@"
