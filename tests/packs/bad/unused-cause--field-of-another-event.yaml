# At 7:5: have no `magic`
pack: {id: home, extends: strain-and-wounds}
conditions:
  rot:
    duration: 1 day
    tags: wound
    cause: {magic: spell}
