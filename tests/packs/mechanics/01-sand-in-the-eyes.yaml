pack: {id: sand-in-the-eyes, extends: d20}

facts:
  needs_sight: {name: the task needs sight}

conditions:
  sightless:
    again: separate
    duration: 1 minute
    effects:
      - {affects: attack, roll: disadvantage}
      - {affects: attack, roll: advantage, against: true}
      - {affects: check, roll: fail, when: needs_sight}

examples:
  two-applications:
    steps:
      - {add: ana, sheet: {attack: 5}}
      - {add: foe, sheet: {attack: 4}}
      - {inflict: sightless, who: ana, duration: 1 round}
      - {inflict: sightless, who: ana, duration: 1 minute}
      - {roll: attack, who: ana, dice: [17, 6], expect: {total: 11}}
      - {roll: attack, who: foe, target: ana, dice: [3, 15], expect: {total: 19}}
      - roll: skill.perception
        who: ana
        dc: 5
        facts: {needs_sight: true}
        dice: [20]
        expect: {success: false}
      - {event: round, who: ana, expect: {conditions: [{id: sightless}]}}
      - {event: wait, who: ana, rounds: 9, expect: {lacks: sightless}}
