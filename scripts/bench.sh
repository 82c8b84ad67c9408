#!/bin/sh
# Measures both solvers and the harness. See --help.
exec cargo bench --quiet --manifest-path "$(dirname -- "$(readlink -f -- "$0")")/../Cargo.toml" \
    --bench bench -- "$PWD" "$@"
