# Completion for lanescope and lanescope-cli. It asks their --help, so it cannot fall behind them.
# shellcheck shell=bash

# usage: _lanescope_offer COMPGEN-OPTION... -- WORD
_lanescope_offer() {
  mapfile -t COMPREPLY < <(compgen "$@")
}

# usage: _lanescope_options PROGRAM [COMMAND]; prints lines such as "--json" and "--theme=light|dark"
_lanescope_options() {
  LC_ALL=C "${1/#\~\//$HOME/}" "${@:2}" --help 2>/dev/null | sed -nE 's/^  (-., )?(--[^ ]+).*/\2/p'
}

# Where this offers nothing, Bash completes file names.
_lanescope() {
  local word=$2 option=$3 command=() options value
  COMPREPLY=()

  if [[ $1 == *-cli ]]; then
    if ((COMP_CWORD == 1)); then
      _lanescope_offer -W "--help --version $(LC_ALL=C "${1/#\~\//$HOME/}" --help 2>/dev/null |
        sed -nE 's/^  ([a-z]+) .*/\1/p')" -- "$word"
      return
    fi
    command=("${COMP_WORDS[1]}")
  fi
  # What follows "--" is a program to record, and its arguments.
  if [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
    [[ $option != -- || $word == */* ]] || _lanescope_offer -c -- "$word"
    return
  fi

  options=$(_lanescope_options "$1" "${command[@]}")
  # Bash takes "=" for a word of its own.
  [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
  if [[ $option == --* && $'\n'$options =~ $'\n'"$option"=([^[:space:]]+) ]]; then
    value=${BASH_REMATCH[1]}
    [[ $value != *\|* ]] || _lanescope_offer -W "${value//|/ }" -- "$word"
  elif [[ $word == -* ]]; then
    _lanescope_offer -W "$(cut -d= -f1 <<<"$options")" -- "$word"
  fi
}

complete -o default -F _lanescope lanescope lanescope-cli
