# At 7:16: Did you mean `long_rest`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: long_rets
        do: end
