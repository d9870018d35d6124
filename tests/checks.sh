# What the tests that are scripts share. Sourced, not run.
# shellcheck shell=bash

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# usage: run_checks FUNCTION...
# Reports in TAP. Each function prints what is wrong, and nothing if all is well.
run_checks() {
  local check faults
  echo "1..$#"
  for check in "$@"; do
    faults=$("$check" 2>&1)
    echo "${faults:+not }ok ${check//_/ }"
    [[ -z $faults ]] || echo "# ${faults//$'\n'/$'\n'# }"
  done
}
