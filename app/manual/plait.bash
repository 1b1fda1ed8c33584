# shellcheck shell=bash
# Completes plait: its flags, the names of its examples, and files.

_plait() {
  # shellcheck disable=SC2034 # _init_completion sets them all.
  local cur prev words cword split choices
  _init_completion -s || return

  if [ "$prev" = --example ]; then
    choices=$(find "${BASH_SOURCE[0]%/*}/../../plait/examples" -name '*.plait.json' -printf '%f\n' |
      sed 's/\.plait\.json$//')
  elif [[ $prev = --memory || $prev = --temp-space ]]; then
    return
  elif [[ $cur = -* ]]; then
    choices=$("${1/#\~/$HOME}" --help | grep -oE -- '--[a-z-]+')
  else
    _filedir
    return
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
}

complete -F _plait plait
