# shellcheck shell=bash
# Completes plait-cli. It asks the program itself for the commands, flags and node types.

# _plait_cli_offer WORD < CHOICES
_plait_cli_offer() {
  mapfile -t COMPREPLY < <(compgen -W "$(cat)" -- "$1")
}

# Prints each flag in the help, followed by "=VALUE" if it takes one.
_plait_cli_list_flags() {
  sed -nE 's/^  (-\w), (--[a-z-]+)(=\S+)?.*/\1\3\n\2\3/p; s/^  (--\S+).*/\1/p'
}

_plait_cli() {
  # shellcheck disable=SC2034 # _init_completion sets them all.
  local cur prev words cword split
  _init_completion -s || return

  local program=(env LC_ALL=C.UTF-8 LANGUAGE= "${1/#\~/$HOME}") flags
  if [ "$cword" -eq 1 ]; then
    _plait_cli_offer "$cur" < <(
      "${program[@]}" --help | sed -nE '/^Commands:/,/^$/ s/^  (\S+).*/\1/p'
      echo --help --version
    )
    return
  fi

  flags=$("${program[@]}" "${words[1]}" --help 2>/dev/null | _plait_cli_list_flags)
  case $'\n'$flags$'\n' in
    *$'\n'"$prev"=FILE$'\n'*) _filedir ;;
    *$'\n'"$prev"=*) ;;
    *)
      if [[ $cur = -* ]]; then
        _plait_cli_offer "$cur" < <(grep -oE '^--[a-z-]+' <<<"$flags")
      elif [ "${words[1]}" = nodes ]; then
        _plait_cli_offer "$cur" < <("${program[@]}" nodes --markdown | sed -nE 's/^## (\S+)$/\1/p')
      else
        _filedir
      fi
      ;;
  esac
}

complete -F _plait_cli plait-cli
