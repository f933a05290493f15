# At 5:19: `part_of: damage_type`
pack: {id: home, extends: strain-and-wounds}
changes:
  types:
    damage_type: {one_of: [void]}
