# At 4:3: already means something
pack: {id: home, extends: d20}
values:
  d6: 3
