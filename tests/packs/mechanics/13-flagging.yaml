pack: {id: flagging, extends: d20}

conditions:
  flagging:
    again: worsen
    stages: 6
    effects:
      - affects: [attack, save, check]
        add: -2 * self.stage
      - affects: speed
        add: -5 * self.stage
    triggers: {event: long_rest, do: improve}
  worn-to-death:
    while: stage('flagging') == 6
    triggers: {event: gained, do: {inflict: dead}}

examples:
  level-three:
    steps:
      - {add: ana, sheet: {attack: 5}}
      - {inflict: flagging, who: ana, stage: 3, expect: {values: {speed: 15}}}
      - {roll: attack, who: ana, dice: [14], expect: {total: 13}}
      - {inflict: flagging, who: ana, stage: 3, expect: {has: dead}}
