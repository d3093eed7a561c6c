#!/usr/bin/env bash
# A whole UGI engine, for 7x6: it plays the open column nearest to the middle.
while read -r command rest; do
  case $command in
    ugi) printf 'id name middle\nugiok\n' ;;
    isready) echo readyok ;;
    position) moves=${rest#startpos} moves=${moves# moves} ;; # Such as " d d e".
    go)
      for column in d c e b f a g; do
        discs=${moves//[^$column]/}
        ((${#discs} < 6)) && break
      done
      echo "bestmove $column"
      ;;
    quit) exit ;;
  esac
done
