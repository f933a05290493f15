# At 6:9: remove: some-id
pack: {id: home, extends: d20}
rules:
  tidy:
    event: long_rest
    do: end
