# At 4:16: no file `lore.md`
pack: {id: home, extends: d20}
pages:
  lore: {file: lore.md}
