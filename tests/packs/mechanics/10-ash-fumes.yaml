pack: {id: ash-fumes, extends: d20}

events:
  inhale:
    do:
      - check: save.con
        dc: 13
        failure:
          - {damage: 3d6, type: poison}
          - inflict: ash-lung

conditions:
  ash-lung:
    recovery:
      event: turn_start
      check: save.con
      dc: 13
      successes: 3
      failure: {damage: 1d6, type: poison}

examples:
  four-turns:
    steps:
      - {add: ana, sheet: {con: 14, max_hp: 30}}
      - {event: inhale, who: ana, dice: [5, 3, 3, 4]}
      - {event: turn_start, who: ana, dice: [12]}
      - {event: turn_start, who: ana, dice: [4, 3]}
      - {event: turn_start, who: ana, dice: [11], expect: {has: ash-lung}}
      - {event: turn_start, who: ana, dice: [18], expect: {lacks: ash-lung, values: {hp: 17}}}
