# At 6:70: from 1
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    recovery: {event: long_rest, check: save.con, dc: 10, successes: 0}
