pack: {id: riders, extends: srd-conditions}

conditions:
  hurt-leg:
    again: separate
    until: long_rest
    effects: {affects: speed, multiply: 1/2}
  crawling:
    while: count('hurt-leg') >= 2
    holds: prone
    effects: {affects: speed, set: 5}
  scalded:
    until: heal
    triggers:
      - every: 1 day
        do:
          - check: check.con
            dc: 15
            failure: [end, {inflict: septic}]
  septic:
    until: heal
    triggers: {every: 1 day, do: {damage: 1d4}}

examples:
  legs:
    steps:
      - {add: ana, sheet: {speed: 40}}
      - {inflict: hurt-leg, who: ana, expect: {values: {speed: 20}}}
      - {inflict: hurt-leg, who: ana, expect: {values: {speed: 5}, has: prone}}
  a-burn-turns:
    steps:
      - {add: ana}
      - {inflict: scalded, who: ana}
      - {event: wait, days: 1, dice: [2], expect: {conditions: [{id: septic}], values: {hp: 10}}}
      - {event: wait, days: 1, dice: [3], expect: {values: {hp: 7}}}
