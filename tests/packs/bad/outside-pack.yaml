# At 4:16: outside
pack: {id: home, extends: d20}
pages:
  lore: {file: ../../../README.md}
