#!/bin/sh
# Draws why the input on stdin has its answer. See --help.
OJKIT_SCRIPT=$0 exec "$(dirname -- "$(readlink -f -- "$0")")/ojkit.sh" explain "$@"
