# At 6:14: already names
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    aliases: dead
