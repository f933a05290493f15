# At 4:20: in a circle
pack: {id: home, extends: d20}
rolls:
  grit: {dice: d6, part_of: nerve}
  nerve: {part_of: grit}
