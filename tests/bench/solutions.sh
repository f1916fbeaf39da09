# shellcheck shell=bash
# Lists the built-in packs, and finds their solutions. Source it with `root` set to the repository.

packs() {
  ls "${root:?}/levels"
}

solution_of() {
  local file=$root/levels/$1/pack.yaml game solution
  game=$(sed -n 's/^game: //p' "$file")
  solution=$(sed -n 's/^solution: //p' "$file")
  if [[ $solution == *.rhai ]]; then
    echo "$root/levels/$1/$solution"
  else
    echo "$root/scripts/$game/$solution.rhai"
  fi
}
